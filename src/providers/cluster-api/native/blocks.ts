import { equal } from "../../../core/equal.ts";
import { isRecord } from "../../../core/json.ts";
import type { HealthBlock } from "../../../core/model/facts.ts";
import type { PolicyVersion } from "../../../core/model/policy.ts";
import type { RawObject } from "../../../kube/list.ts";
import { exportHealthBlock } from "../../../manifests/export.ts";
import { liveHealthBlock } from "../../../manifests/live.ts";
import { dig, digList, digText, stringMap } from "../../objects/fields.ts";
import type { CapiVersion } from "../names.ts";
import type { NativeApi, Ref, Writer } from "./api.ts";
import { keepsMistake, meaningOf } from "./outcome.ts";
import { blockAnnotation, type DeliveredBlock, deliveredBlocks } from "./tags.ts";

// A Cluster's topology and a ClusterClass hold their health blocks alike: one for the control plane, and one in each
// entry of a list of MachineDeployments. An entry's key is its part; null is the control plane.

export type Part = string | null;

interface Holder {
  /** As a JSON pointer. */
  path: string;
  fields: Record<string, unknown>;
}

function layoutOf({ kind }: Ref): { base: string[]; key: string } {
  return kind === "Cluster" ? { base: ["spec", "topology"], key: "name" } : { base: ["spec"], key: "class" };
}

export function holderOf(ref: Ref, live: RawObject, part: Part): Holder | null {
  const { base, key } = layoutOf(ref);
  const entries = digList(live, ...base, "workers", "machineDeployments");
  const index = entries.findIndex((entry) => digText(entry, key) === part);
  const fields = part === null ? dig(live, ...base, "controlPlane") : entries[index];
  const path = `/${base.join("/")}/${part === null ? "controlPlane" : `workers/machineDeployments/${index}`}`;
  return isRecord(fields) ? { path, fields } : null;
}

export function blockKey(version: CapiVersion): string {
  return version === "v1beta2" ? "healthCheck" : "machineHealthCheck";
}

export function tagsOn(live: RawObject | null): DeliveredBlock[] {
  return deliveredBlocks(stringMap.safeParse(live?.metadata.annotations).data);
}

export function tagOn(live: RawObject | null, policy: string): DeliveredBlock | null {
  return tagsOn(live).find((tag) => tag.policy === policy) ?? null;
}

function fieldsFor({ spec }: PolicyVersion, version: CapiVersion, part: Part): Record<string, unknown> {
  return exportHealthBlock(spec, { version, part: part === null ? "controlPlane" : "machineDeployment" }).fields;
}

function blockIn(fields: unknown): HealthBlock | null {
  const read = liveHealthBlock(fields);
  return read.kind === "read" ? read.block : null;
}

/** A `maxInFlight` that the policy leaves unset is the owner's to choose. */
export function carries(api: NativeApi, ref: Ref, live: RawObject, part: Part, wanted: PolicyVersion): boolean {
  const [found, ours] = [blockIn(holderOf(ref, live, part)?.fields), blockIn(fieldsFor(wanted, api.version, part))];
  if (found === null || ours === null) return false;
  const { maxInFlight } = found.remediation ?? {};
  const expected = maxInFlight === undefined ? ours : { ...ours, remediation: { maxInFlight, ...ours.remediation } };
  return equal(meaningOf(found), meaningOf(expected));
}

export function carriesMistake(ref: Ref, live: RawObject, part: Part, wanted: PolicyVersion): boolean {
  return keepsMistake(blockIn(holderOf(ref, live, part)?.fields), wanted);
}

export function writeBlocks(
  api: NativeApi,
  ref: Ref,
  live: RawObject,
  { wanted, parts }: { wanted: PolicyVersion; parts: Part[] },
  writer: Writer & { force?: boolean },
): Promise<RawObject> {
  const { base, key } = layoutOf(ref);
  const entries = parts.flatMap((part) =>
    part === null ? [] : { [key]: part, ...fieldsFor(wanted, api.version, part) },
  );
  const blocks = {
    ...(parts.includes(null) && { controlPlane: fieldsFor(wanted, api.version, null) }),
    ...(entries.length > 0 && { workers: { machineDeployments: entries } }),
  };
  const tag: DeliveredBlock = { policy: wanted.name, version: wanted.version, parts };
  const annotations = { [blockAnnotation(wanted.name)]: JSON.stringify(tag) };
  return api.apply(ref, live, { annotations, spec: base.includes("topology") ? { topology: blocks } : blocks }, writer);
}

/** An empty apply drops the fields that this policy alone owns, and no others. */
export async function removeBlocks(api: NativeApi, ref: Ref, live: RawObject, writer: Writer): Promise<RawObject> {
  const applied = await api.apply(ref, live, {}, writer);
  const tag = tagOn(applied, writer.policy);
  if (tag === null) return applied;
  // A restore can lose the record of who manages each field. The tag still says which blocks are ours.
  const path = `/metadata/annotations/${blockAnnotation(writer.policy).replace("/", "~1")}`;
  return api.edit(ref, await clearBlocks(api, ref, applied, tag.parts, writer), [{ op: "remove", path }], writer);
}

/** Removes whole blocks, whoever owns their fields. A forced apply would instead mix theirs with ours. */
export async function clearBlocks(
  api: NativeApi,
  ref: Ref,
  live: RawObject,
  parts: Part[],
  writer: Writer,
): Promise<RawObject> {
  const key = blockKey(api.version);
  const operations = parts.flatMap((part) => {
    const holder = holderOf(ref, live, part);
    if (holder?.fields[key] === undefined) return [];
    // Cluster API refuses an empty control plane.
    return { op: "remove", path: Object.keys(holder.fields).length === 1 ? holder.path : `${holder.path}/${key}` };
  });
  return operations.length === 0 ? live : api.edit(ref, live, operations, writer);
}
