import { equal } from "../../core/equal.ts";
import { MANAGEMENT_LABEL } from "../../core/model/basics.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { isProblem } from "../../core/rollout/delivery.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { isKubeError } from "../../kube/errors.ts";
import type { Ref, Writer } from "../../providers/cluster-api/native/api.ts";
import {
  clustersUsing,
  inspectClass,
  leaveClass,
  moveIntoClass,
  partOf,
  partsHeld,
  type Replaced,
} from "../../providers/cluster-api/native/class-block.ts";
import { failureOf } from "../../providers/cluster-api/native/outcome.ts";
import { isTarget } from "../../providers/cluster-api/native/overrides.ts";
import { fleetEvent } from "../../store/event-log.ts";
import { fromJson } from "../../store/json.ts";
import {
  type ClassDelivery,
  deleteClassDelivery,
  listClassDeliveries,
  saveClassDelivery,
  setTakeOver,
} from "../../store/native-deliveries.ts";
import { findManagement, stillEnforce } from "../../store/native-leases.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import type { ManagedCluster } from "../../store/cluster-statuses.ts";
import { unwritableUser, usesClass } from "../../services/rollouts/class-users.ts";
import type { ClusterTask } from "./clusters.ts";
import { type Pass, permitIf, record, versionInForce } from "./pass.ts";

type Placement = Pick<ClassDelivery, "state" | "message">;

/** One class default and one ClusterClass, for the length of a pass. */
interface ClassTask {
  pass: Pass;
  row: ClassDelivery;
  ref: Ref;
  /** The followed clusters that use the class. */
  users: ManagedCluster[];
  tasks: ClusterTask[];
  writer: Writer;
  wrote: boolean;
}

/** Moves class defaults into their classes and out again. Returns whether the clusters' overrides need another look. */
export async function deliverToClasses(pass: Pass, tasks: readonly ClusterTask[]): Promise<boolean> {
  const { registrationId } = pass.lease;
  const rows = await listClassDeliveries(pass.database, { registrationId });
  const all: ClassDelivery[] = [...rows];
  for (const { cluster, wanted } of tasks) {
    const { topology } = cluster;
    if (!wanted?.spec.clusterClass || topology === null || topology === "unknown") continue;
    if (all.some((row) => row.policyName === wanted.name && usesClass(cluster, row))) continue;
    const key = {
      policyName: wanted.name,
      registrationId,
      namespace: topology.classNamespace,
      className: topology.className,
    };
    all.push({ ...key, state: "OVERRIDES", message: "", takeOver: null, replaced: null });
  }
  let wrote = false;
  for (const row of all) {
    const subject = classTaskOf(pass, row, tasks);
    await settle(subject, await attempt(subject));
    wrote ||= subject.wrote;
  }
  return wrote;
}

function classTaskOf(pass: Pass, row: ClassDelivery, tasks: readonly ClusterTask[]): ClassTask {
  const { policyName: policy, registrationId, namespace, className: name } = row;
  const users = pass.clusters.filter((cluster) => usesClass(cluster, row));
  const expected = users.map((cluster) => ({ clusterId: cluster.id, version: versionInForce(pass, cluster, policy) }));
  const permit = permitIf(pass, async (db) =>
    users.length > 0
      ? stillEnforce(db, policy, expected)
      : (await findManagement(db, registrationId))?.mode === "ENFORCE",
  );
  const own = tasks.filter(({ cluster, wanted }) => wanted?.name === policy && usesClass(cluster, row));
  return {
    pass,
    row,
    ref: { kind: "ClusterClass", namespace, name },
    users,
    tasks: own,
    writer: { policy, permit },
    wrote: false,
  };
}

/** Null: the policy has nothing more to do with the class. */
async function attempt(subject: ClassTask): Promise<Placement | null> {
  const { pass, row, ref, tasks } = subject;
  const active = pass.rules.active.find(({ name }) => name === row.policyName);
  const target = active?.spec.delivery === "Native" ? active.spec.clusterClass : undefined;
  const wanted = active && target && isTarget(target, ref) ? active : null;
  try {
    const held = await partsHeld(await pass.api(), ref, row.policyName);
    const stays = wanted !== null && held.every((part) => part === partOf(wanted));
    if (!stays && (held.length > 0 || row.replaced !== null)) return await leave(subject);
    if (wanted !== null) return await place(subject, wanted);
    return tasks.length === 0
      ? null
      : { state: "OVERRIDES", message: "The policy's active version is not for this class." };
  } catch (error) {
    if (!isKubeError(error) || pass.signal.aborted) throw error;
    const { state, message } = failureOf(error);
    return { state: state === "CONFLICT" ? state : "FAILED", message };
  }
}

async function whyUnwritable({ pass, row, users }: ClassTask): Promise<string | null> {
  if (users.length > 0) return unwritableUser(users);
  const management = await findManagement(pass.database, row.registrationId);
  return management?.mode === "ENFORCE" ? null : "The management cluster is not in enforce mode.";
}

async function leave(subject: ClassTask): Promise<Placement | null> {
  const obstacle = await whyUnwritable(subject);
  if (obstacle !== null)
    return { state: "IN_CLASS", message: `An old version cannot be taken out of the class. ${obstacle}` };
  await leaveClass(
    await subject.pass.api(),
    subject.ref,
    fromJson<Replaced | null>(subject.row.replaced),
    subject.writer,
  );
  subject.wrote = true;
  return null;
}

async function place(subject: ClassTask, wanted: PolicyVersion): Promise<Placement> {
  const { pass, row, ref } = subject;
  const api = await pass.api();
  const block = await inspectClass(api, ref, wanted);
  const inClass: Placement = { state: "IN_CLASS", message: `The class carries version ${wanted.version}.` };
  const force = row.takeOver === wanted.version;
  if (block.kind === "missing")
    return { state: "OVERRIDES", message: "The class, or the part that the policy names, does not exist." };
  if (block.kind === "ours" && block.version === wanted.version && block.intact) return inClass;
  const wasChanged =
    block.kind === "ours" ? block.version === wanted.version : row.state === "IN_CLASS" || row.state === "DRIFTED";
  const mistaken = block.kind === "ours" && block.mistaken;
  if (!force && !mistaken && wasChanged)
    return { state: "DRIFTED", message: "Somebody else has changed or removed what we wrote in the class." };
  if (!force && block.kind === "foreign") {
    return {
      state: "CONFLICT",
      message: "The class has a health check of its own. Take the class over to replace it.",
    };
  }
  const obstacle =
    (await whyUnwritable(subject)) ?? (force || mistaken ? null : await whyTakeOverIsNeeded(subject, wanted));
  if (obstacle !== null) {
    return {
      state: "OVERRIDES",
      message: block.kind === "ours" ? `${obstacle} The class still carries version ${block.version}.` : obstacle,
    };
  }
  subject.row = {
    ...row,
    message: "It is about to be written.",
    replaced: block.kind === "foreign" ? block.replaced : row.replaced,
  };
  await record(pass, [], (tx) => saveClassDelivery(tx, subject.row));
  await moveIntoClass(api, ref, wanted, { ...subject.writer, force });
  subject.wrote = true;
  return inClass;
}

/** Without a take-over, a version moves into a class only if that changes nothing for any cluster. */
async function whyTakeOverIsNeeded({ pass, ref, tasks }: ClassTask, wanted: PolicyVersion): Promise<string | null> {
  if (labelKeysOf(wanted.spec.clusterSelector ?? {}).some((key) => key !== MANAGEMENT_LABEL)) {
    return "The policy has a cluster selector, which the class would not honour for clusters made later.";
  }
  if ((await runningRollouts(pass.database, [wanted.name])).length > 0) return "A rollout is under way.";
  const have = tasks.filter(({ delivery }) => delivery.version === wanted.version && delivery.state === "DELIVERED");
  const lacking = "Not every cluster of the class has this version.";
  if (have.length === 0 || have.length < tasks.length) return lacking;
  const uids = new Set(have.map(({ cluster }) => cluster.uid));
  try {
    return (await clustersUsing(await pass.api(), ref)).every((uid) => uids.has(uid)) ? null : lacking;
  } catch (error) {
    if (!isKubeError(error, "permission")) throw error;
    return "Clusters in other namespaces may use the class, and we may not list them.";
  }
}

async function settle({ pass, row }: ClassTask, placement: Placement | null): Promise<void> {
  if (placement === null) return record(pass, [], (tx) => deleteClassDelivery(tx, row));
  const answered = row.takeOver !== null && placement.state !== "FAILED";
  if (equal(placement, { state: row.state, message: row.message }) && !answered) return;
  const { policyName: policy, namespace, className } = row;
  const problem = fleetEvent({
    type: "DELIVERY_PROBLEM",
    severity: "WARNING",
    occurredAt: pass.now(),
    message: `HealthPolicy ${policy} in ClusterClass ${namespace}/${className}: ${placement.message}`,
    details: { policy, state: placement.state },
  });
  await record(pass, isProblem(placement.state) && placement.state !== row.state ? [problem] : [], async (tx) => {
    await saveClassDelivery(tx, { ...row, ...placement });
    if (answered) await setTakeOver(tx, row, null);
  });
}
