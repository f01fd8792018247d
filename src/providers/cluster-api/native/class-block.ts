import type { PolicyVersion } from "../../../core/model/policy.ts";
import type { RawObject } from "../../../kube/list.ts";
import { parseCluster } from "../cluster.ts";
import { PartReader } from "../health-part.ts";
import type { NativeApi, Ref, Writer } from "./api.ts";
import {
  blockKey,
  carries,
  carriesMistake,
  clearBlocks,
  holderOf,
  type Part,
  removeBlocks,
  tagOn,
  writeBlocks,
} from "./blocks.ts";

/** A block of somebody else's that a takeover removed. */
export interface Replaced {
  part: Part;
  key: string;
  block: unknown;
}

export type ClassBlock =
  /** The class, or the part of it that the policy names, does not exist. */
  | { kind: "missing" }
  | { kind: "free" }
  | { kind: "foreign"; replaced: Replaced }
  | { kind: "ours"; version: number; intact: boolean; mistaken: boolean };

export function partOf({ spec }: PolicyVersion): Part {
  return spec.clusterClass?.machineDeploymentClass ?? null;
}

/** What the class holds where `wanted` would go. */
export async function inspectClass(api: NativeApi, ref: Ref, wanted: PolicyVersion): Promise<ClassBlock> {
  const live = await api.read(ref);
  const part = partOf(wanted);
  const holder = live && holderOf(ref, live, part);
  if (!live || !holder) return { kind: "missing" };
  const tag = tagOn(live, wanted.name);
  if (tag?.parts.includes(part)) {
    const mistaken = tag.version === wanted.version && carriesMistake(ref, live, part, wanted);
    return { kind: "ours", version: tag.version, intact: carries(api, ref, live, part, wanted), mistaken };
  }
  const reader = new PartReader(api.version, {});
  const key = blockKey(api.version);
  const isFree = reader.read(part, holder.fields).block === null && reader.failure() === null;
  return isFree ? { kind: "free" } : { kind: "foreign", replaced: { part, key, block: holder.fields[key] } };
}

/** Written under the resourceVersion that `inspectClass` saw, and not retried, since what it saw decides. */
export async function moveIntoClass(
  api: NativeApi,
  ref: Ref,
  wanted: PolicyVersion,
  writer: Writer & { force: boolean },
): Promise<void> {
  const live = await api.read(ref);
  if (live === null) return;
  const parts = [partOf(wanted)];
  const cleared = writer.force ? await clearBlocks(api, ref, live, parts, writer) : live;
  await writeBlocks(api, ref, cleared, { wanted, parts }, writer);
}

/** The parts of the class that hold a block of the policy's. */
export async function partsHeld(api: NativeApi, ref: Ref, policy: string): Promise<Part[]> {
  return tagOn(await api.read(ref), policy)?.parts ?? [];
}

/** Removes our block, and puts back the one that it replaced unless another has taken the place. */
export function leaveClass(api: NativeApi, ref: Ref, replaced: Replaced | null, writer: Writer): Promise<void> {
  return api.withObject(ref, async (found) => {
    if (found === null) return;
    const live = tagOn(found, writer.policy) === null ? found : await removeBlocks(api, ref, found, writer);
    const holder = replaced && holderOf(ref, live, replaced.part);
    if (!replaced || !holder || replaced.key !== blockKey(api.version) || holder.fields[replaced.key] !== undefined)
      return;
    await api.edit(ref, live, [{ op: "add", path: `${holder.path}/${replaced.key}`, value: replaced.block }], writer);
  });
}

/** The UIDs of the Clusters that use the class. They may be in any namespace, so this needs to list them all. */
export async function clustersUsing(api: NativeApi, { name, namespace }: Ref): Promise<string[]> {
  const uses = (live: RawObject): boolean => {
    const { topology, problem } = parseCluster(live);
    // One that cannot be read may use it.
    return topology === null
      ? problem !== null
      : topology.classRef.name === name && topology.classRef.namespace === namespace;
  };
  return (await api.list("Cluster", null)).filter(uses).map(({ metadata }) => metadata.uid ?? "");
}
