import { z } from "zod";
import { isRecord } from "../../core/json.ts";
import { CLUSTER_LABEL, type LabelSelector, MANAGEMENT_LABEL, NAMESPACE_LABEL } from "../../core/model/basics.ts";
import { parseDuration } from "../duration.ts";
import type { Manifest } from "../manifest.ts";
import type { Reading } from "../reading.ts";
import { duration, namespaceName, objectName } from "../schema/fields.ts";
import { check } from "../schema/findings.ts";
import { entriesOf, type Path } from "../tree.ts";

/** Where imported checks belong, for files that do not say. */
export interface ImportScope {
  cluster?: string;
  namespace?: string;
  management?: string;
}

export interface ImportContext {
  scope: ImportScope;
  version: string;
  /** Every object in the input of a kind in this dialect's API group. */
  others(kind: string): Reading[];
}

export interface Dialect {
  group: string;
  kind: string;
  versions: readonly string[];
  /** Called only for an object that has a `spec`. What it returns is dropped if it has refused anything. */
  read(reading: Reading, context: ImportContext): Manifest[];
}

export function nameOf(reading: Reading): string {
  return reading.parse(objectName, ["metadata", "name"]) ?? "";
}

export function namespaceOf(reading: Reading): string | undefined {
  const path = ["metadata", "namespace"];
  return reading.at(path) === "" ? undefined : reading.optional(namespaceName, path);
}

/** The selector that keeps an imported check to the cluster that it was written for. */
export function clusterSelectorFor({ cluster, namespace, management }: ImportScope): LabelSelector | undefined {
  const labels = { [CLUSTER_LABEL]: cluster, [NAMESPACE_LABEL]: namespace, [MANAGEMENT_LABEL]: management };
  const set = Object.entries(labels).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return set.length > 0 ? { matchLabels: Object.fromEntries(set) } : undefined;
}

export function warnOfNoScope(reading: Reading): void {
  reading.warn(
    ["kind"],
    "names no cluster, so its policy applies to every cluster",
    "Pass --cluster NAME to keep it to one.",
  );
}

/** A policy's name from parts that need not be valid in one. */
export function joinName(...parts: string[]): string {
  const name = parts.join("-").toLowerCase();
  if (objectName.safeParse(name).success) return name;
  return name
    .replaceAll(/[^a-z0-9]+/g, "-")
    .slice(0, 253)
    .replaceAll(/^-|-$/g, "");
}

export function optionalSeconds(reading: Reading, path: Path): number | undefined {
  const written = reading.optional(duration, path);
  return written === undefined ? undefined : secondsOf(written);
}

export function secondsOf(text: string): number {
  return Math.trunc(parseDuration(text) ?? 0);
}

/** Refuses other keys in a map, with the likely fix, and without looking at the values. False if it has any. */
export function allowOnly(reading: Reading, path: Path, keys: readonly string[]): boolean {
  const written = reading.at(path);
  if (!isRecord(written) || entriesOf(written).every(([key]) => keys.includes(String(key)))) return true;
  const schema = z.strictObject(Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])));
  for (const { path: key, message, fix } of check(schema, written).findings)
    reading.refuse([...path, ...key], message, fix);
  return false;
}

const METADATA_FIELDS = [
  "name",
  "generateName",
  "namespace",
  "labels",
  "annotations",
  "uid",
  "resourceVersion",
  "generation",
  "selfLink",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "ownerReferences",
  "finalizers",
  "managedFields",
];

/** For kinds that are all health settings, where a field that slipped out of `spec` must not be lost. */
export function checkEnvelope(reading: Reading): void {
  const known = ["apiVersion", "kind", "metadata", "spec", "status"];
  for (const [key] of entriesOf(reading.at([]))) {
    // A key that starts with "x-" or "." is the usual home for anchors.
    if (known.includes(String(key)) || /^(x-|\.)/.test(String(key))) continue;
    reading.refuse([key], "is not a known field", "If it is a setting, indent it under spec.");
  }
  allowOnly(reading, ["metadata"], METADATA_FIELDS);
}
