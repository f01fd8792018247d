import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { diffValues, type FieldDiff } from "../../core/diff.ts";
import { equal } from "../../core/equal.ts";
import { isRecord } from "../../core/json.ts";
import type { PolicySpec } from "../../core/model/policy.ts";
import { writtenSpec } from "../../core/policy/lineage.ts";
import { API_VERSION, type ManifestKind } from "../../manifests/manifest.ts";
import { metadataOf } from "../../manifests/metadata.ts";
import { toLiteralYaml } from "../../manifests/write.ts";
import type { ManifestExtras } from "../../store/manifest-records.ts";
import type { Caller } from "../caller.ts";
import { requestThreads } from "../threads/pool.ts";

export interface ManifestDiff {
  kind: ManifestKind;
  name: string;
  from: (Content & { label: string }) | null;
  to: (Content & { label: string }) | null;
}

interface Content {
  spec: object;
  extras?: ManifestExtras;
}

/** A manifest to write as YAML, or two to compare line by line. */
export type Rendering = ManifestDiff | (Pick<ManifestDiff, "kind" | "name"> & Content);

// Postgres does not keep the order of keys. These come first, as people write them; the rest follow by name.
const KEY_ORDER = `apiVersion kind name action type key operator status statusNot value expression limit minimum
  windowSeconds extends clusterSelector clusterClass selector matchLabels priority delivery locks presets checks remediation
  nodeStartupTimeoutSeconds unhealthyNodeConditions timeoutSeconds triggerIf maxInFlight days start end`.split(/\s+/);

/** Diffing takes quadratic time in the number of changed lines. */
const MAX_CHANGED_LINES = 2000;

export function manifestObject(
  kind: ManifestKind,
  name: string,
  spec: object,
  extras?: ManifestExtras,
): Record<string, unknown> {
  const { labels, annotations, rollout } = extras ?? {};
  const metadata = ordered(metadataOf(name, labels, annotations));
  return {
    apiVersion: API_VERSION,
    kind,
    metadata,
    spec: ordered({ ...writtenSpec(spec), ...(rollout && { rollout }) }),
  };
}

function manifestYaml(kind: ManifestKind, name: string, { spec, extras }: Content): string {
  return toLiteralYaml([manifestObject(kind, name, spec, extras)]);
}

/** Each may take a tenth of a second, and one query may ask for hundreds. */
export function render(caller: Caller, wanted: readonly Rendering[]): Promise<string[]> {
  return requestThreads.run(caller.name, { module: import.meta.url, run: textsOf, doing: "Writing the YAML" }, wanted);
}

/** Runs in a thread of the pool. */
export function textsOf(wanted: readonly Rendering[]): string[] {
  return wanted.map((each) => ("spec" in each ? manifestYaml(each.kind, each.name, each) : unifiedDiff(each)));
}

export function fieldDiffs({ kind, name, from, to }: ManifestDiff): FieldDiff[] {
  const [before = {}, after = {}] = comparedSpecs(from?.spec, to?.spec);
  return diffValues(manifestObject(kind, name, before, from?.extras), manifestObject(kind, name, after, to?.extras));
}

/** Two specs as written or, where only a base has changed, as resolved, so that a difference never shows as none. */
function comparedSpecs(from?: PolicySpec, to?: PolicySpec): (PolicySpec | undefined)[] {
  const inherited = from && to && equal(writtenSpec(from), writtenSpec(to));
  return [from, to].map((spec) => {
    if (!spec?.resolvedFrom) return spec;
    const { resolvedFrom, ...resolved } = spec;
    const { name, version } = resolvedFrom.base;
    return inherited ? { ...resolved, extends: `${name} (version ${version})` } : resolvedFrom.written;
  });
}

function unifiedDiff({ kind, name, from, to }: ManifestDiff): string {
  const [before = "", after = ""] = comparedSpecs(from?.spec, to?.spec).map((spec, side) =>
    spec ? manifestYaml(kind, name, { spec, extras: [from, to][side]?.extras }) : "",
  );
  if (before === after) return "";
  const [oldName, newName] = [`${name} (${from?.label ?? "none"})`, `${name} (${to?.label ?? "none"})`];
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, options);
  return patch ?? `${oldName} and ${newName} differ in more than ${MAX_CHANGED_LINES} lines.\n`;
}

function ordered(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(ordered);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).toSorted(([a], [b]) => place(a) - place(b) || (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, ordered(item)]));
}

function place(key: string): number {
  const index = KEY_ORDER.indexOf(key);
  return index === -1 ? KEY_ORDER.length : index;
}
