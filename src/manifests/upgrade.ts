import { isRecord } from "../core/json.ts";
import { parseDuration } from "./duration.ts";
import { asText, duration } from "./schema/fields.ts";
import { check, type SchemaProblem } from "./schema/findings.ts";
import { entriesOf, type Fields, formatPath, type Path, startsWith, valueAt } from "./tree.ts";

// Rewrites a health block from any of Cluster API's layouts into v1beta2's, and remembers where each value came from.

export type ClusterApiVersion = "v1beta2" | "v1beta1";

interface Move {
  from: string;
  to: string[];
  /** The version that has the field under its `from` name. Null: it was only ever in a pre-release. */
  version: "v1beta1" | null;
}

const MOVES: readonly Move[] = [
  { from: "nodeStartupTimeout", to: ["checks", "nodeStartupTimeoutSeconds"], version: "v1beta1" },
  { from: "unhealthyConditions", to: ["checks", "unhealthyNodeConditions"], version: "v1beta1" },
  { from: "unhealthyMachineConditions", to: ["checks", "unhealthyMachineConditions"], version: "v1beta1" },
  { from: "maxUnhealthy", to: ["remediation", "triggerIf", "unhealthyLessThanOrEqualTo"], version: "v1beta1" },
  { from: "unhealthyRange", to: ["remediation", "triggerIf", "unhealthyInRange"], version: "v1beta1" },
  { from: "remediationTemplate", to: ["remediation", "templateRef"], version: "v1beta1" },
  { from: "enable", to: ["enabled"], version: "v1beta1" },
  { from: "nodeStartupTimeoutSeconds", to: ["checks", "nodeStartupTimeoutSeconds"], version: null },
  { from: "unhealthyNodeConditions", to: ["checks", "unhealthyNodeConditions"], version: null },
];

/** Parts of a v1beta1 object reference that Cluster API ignores. */
const UNUSED_REFERENCE_FIELDS = ["namespace", "uid", "resourceVersion", "fieldPath"];

export interface Upgraded {
  /** In v1beta2's layout, and not yet validated. */
  value: Fields;
  /** Where a field of `value` was written. */
  writtenAt(path: Path): Path;
  /** The fields that were written in another layout than `version`'s. */
  foreign: { path: Path; instead: string }[];
  errors: SchemaProblem[];
  warnings: SchemaProblem[];
}

/** False if the place is taken, or lies under something that is not a map. */
function place(root: Fields, [key = "", ...rest]: string[], value: unknown): boolean {
  if (rest.length === 0) {
    if (root[key] !== undefined) return false;
    root[key] = value;
    return true;
  }
  const child = (root[key] ??= {});
  return isRecord(child) && place(child, rest, value);
}

function toSeconds(written: unknown, path: Path, result: Upgraded): number {
  const { findings } = check(duration, written);
  result.errors.push(...findings.map((finding) => ({ ...finding, path })));
  // The stand-in for a bad value keeps validation from reporting it a second time.
  if (findings.length > 0) return 0;
  const exact = parseDuration(String(asText(written))) ?? 0;
  const whole = Math.trunc(exact);
  if (whole !== exact)
    result.warnings.push({ path, message: `is cut to ${whole} seconds, as Cluster API cuts it`, fix: null });
  return whole;
}

function upgradeRules(list: Path, version: ClusterApiVersion, result: Upgraded, origins: [Path, Path][]): void {
  for (const [index, rule] of entriesOf(valueAt(result.value, list))) {
    if (!isRecord(rule)) continue;
    const at = result.writtenAt([...list, index]);
    if (rule.timeoutSeconds !== undefined) {
      if (version === "v1beta1") result.foreign.push({ path: [...at, "timeoutSeconds"], instead: "timeout" });
      if (rule.timeout === undefined) continue;
      result.errors.push({
        path: [...at, "timeout"],
        message: "cannot stand beside timeoutSeconds",
        fix: "Remove one.",
      });
    } else if (rule.timeout !== undefined) {
      if (version === "v1beta2") result.foreign.push({ path: [...at, "timeout"], instead: "timeoutSeconds" });
      rule.timeoutSeconds = toSeconds(rule.timeout, [...at, "timeout"], result);
    } else if (version === "v1beta2") {
      continue;
    }
    delete rule.timeout;
    origins.unshift([
      [...list, index, "timeoutSeconds"],
      [...at, "timeout"],
    ]);
  }
}

function movedValue({ from }: Move, written: unknown, result: Upgraded): unknown {
  if (from === "nodeStartupTimeout") return toSeconds(written, [from], result);
  if (from !== "remediationTemplate" || !isRecord(written)) return written;
  return Object.fromEntries(Object.entries(written).filter(([key]) => !UNUSED_REFERENCE_FIELDS.includes(key)));
}

/** Changes `block` in place, so give it a copy. Fields that it does not know stay where they are. */
export function upgradeBlock(block: Fields, version: ClusterApiVersion): Upgraded {
  const origins: [to: Path, from: Path][] = [];
  const writtenAt = (path: Path): Path => {
    const origin = origins.find(([to]) => startsWith(path, to));
    return origin ? [...origin[1], ...path.slice(origin[0].length)] : path;
  };
  const result: Upgraded = { value: block, writtenAt, foreign: [], errors: [], warnings: [] };

  for (const key of ["checks", "remediation", "enabled"]) {
    if (version === "v1beta1" && block[key] !== undefined) result.foreign.push({ path: [key], instead: "v1beta2" });
  }
  for (const move of MOVES) {
    const written = block[move.from];
    if (written === undefined) continue;
    delete block[move.from];
    if (!place(block, move.to, movedValue(move, written, result))) {
      result.errors.push({ path: [move.from], message: `sets the same as ${formatPath(move.to)}`, fix: "Remove one." });
      continue;
    }
    origins.push([move.to, [move.from]]);
    const instead = version === "v1beta2" ? formatPath(move.to) : "v1beta2";
    if (move.version !== version) result.foreign.push({ path: [move.from], instead });
  }
  for (const list of ["unhealthyNodeConditions", "unhealthyMachineConditions"]) {
    const rules = valueAt(block, ["checks", list]);
    // Validation refuses a longer list whole.
    if (Array.isArray(rules) && rules.length <= 1000) upgradeRules(["checks", list], version, result, origins);
  }
  return result;
}
