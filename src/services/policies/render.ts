import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { diffValues, type FieldDiff } from "../../core/diff.ts";
import { isRecord } from "../../core/json.ts";
import { API_VERSION } from "../../manifests/manifest.ts";
import { toLiteralYaml } from "../../manifests/write.ts";

export interface ManifestDiff {
  kind: "HealthPolicy" | "RemediationBudget";
  name: string;
  from: { label: string; spec: object } | null;
  to: { label: string; spec: object } | null;
}

// Postgres does not keep the order of keys. These come first, as people write them; the rest follow by name.
const KEY_ORDER = `apiVersion kind name action type key operator status statusNot value expression limit minimum
  windowSeconds clusterSelector clusterClass selector matchLabels priority delivery presets checks remediation
  nodeStartupTimeoutSeconds unhealthyNodeConditions timeoutSeconds triggerIf maxInFlight days start end`.split(/\s+/);

/** Diffing takes quadratic time in the number of changed lines. */
const MAX_CHANGED_LINES = 2000;

export function manifestObject(kind: ManifestDiff["kind"], name: string, spec: object): Record<string, unknown> {
  return { apiVersion: API_VERSION, kind, metadata: { name }, spec: ordered(spec) };
}

export function manifestYaml(kind: ManifestDiff["kind"], name: string, spec: object): string {
  return toLiteralYaml([manifestObject(kind, name, spec)]);
}

export function fieldDiffs({ from, to }: ManifestDiff): FieldDiff[] {
  return diffValues(from?.spec ?? {}, to?.spec ?? {}, "spec");
}

export function unifiedDiff({ kind, name, from, to }: ManifestDiff): string {
  const [before = "", after = ""] = [from, to].map((side) => (side ? manifestYaml(kind, name, side.spec) : ""));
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
