import { equal } from "../../core/equal.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { isProblem } from "../../core/rollout/delivery.ts";
import { isKubeError } from "../../kube/errors.ts";
import { deliver } from "../../providers/cluster-api/native/deliver.ts";
import { failureOf, type DeliveryOutcome } from "../../providers/cluster-api/native/outcome.ts";
import { fleetEvent } from "../../store/event-log.ts";
import {
  type NativeDelivery,
  deleteDelivery,
  endRestore,
  loadDeliveries,
  saveDeliveries,
} from "../../store/native-deliveries.ts";
import { stillEnforce, UNMANAGED } from "../../store/native-leases.ts";
import type { ManagedCluster } from "../../store/cluster-statuses.ts";
import { type Pass, permitIf, record, versionInForce, wantedIn } from "./pass.ts";

export interface ClusterTask {
  cluster: ManagedCluster;
  wanted: PolicyVersion | null;
  delivery: NativeDelivery;
}

const CLUSTERS_AT_ONCE = 8;

/** Brings every cluster to the versions in force there. Returns the deliveries that remain, as they now stand. */
export async function deliverToClusters(pass: Pass): Promise<ClusterTask[]> {
  const remaining: ClusterTask[] = [];
  const queue = (await beginTasks(pass)).reverse();
  async function work(): Promise<void> {
    for (let tasks = queue.pop(); tasks; tasks = queue.pop()) {
      for (const task of tasks) {
        pass.signal.throwIfAborted();
        const delivery = await settle(pass, task, await attempt(pass, task));
        if (delivery !== null) remaining.push({ ...task, delivery });
      }
    }
  }
  // Every write must have ended before the lease is given up, even if one has failed.
  const results = await Promise.allSettled(Array.from({ length: CLUSTERS_AT_ONCE }, work));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return remaining;
}

/** By cluster. Each intention is recorded before any write, so that whatever a crash leaves there is found again. */
async function beginTasks(pass: Pass): Promise<ClusterTask[][]> {
  const stored = new Map(pass.clusters.map(({ id }) => [id, new Map<string, NativeDelivery>()]));
  for (const row of await loadDeliveries(pass.database, [...stored.keys()])) {
    stored.get(row.clusterId)?.set(row.policyName, row);
  }
  const begun: NativeDelivery[] = [];
  const tasks = pass.clusters.map((cluster) => {
    const wantedHere = new Map(wantedIn(pass, cluster).map((policy) => [policy.name, policy]));
    const rows = stored.get(cluster.id) ?? new Map<string, NativeDelivery>();
    return [...new Set([...rows.keys(), ...wantedHere.keys()])].map((policyName): ClusterTask => {
      const [row, wanted = null] = [rows.get(policyName), wantedHere.get(policyName)];
      const version = wanted?.version ?? null;
      const touched = row?.touched === true || cluster.mode === "ENFORCE";
      if (row?.version === version && row.touched === touched) return { cluster, wanted, delivery: row };
      const delivery: NativeDelivery = {
        policyName,
        clusterId: cluster.id,
        version,
        deliveredVersion: row?.deliveredVersion ?? null,
        state: "PENDING",
        message: wanted ? "It is about to be written." : "It is about to be removed.",
        touched,
        restore: row?.restore ?? false,
        changedAt: pass.now(),
      };
      // Two changes in a row: the write between them may or may not have been made.
      if (delivery.deliveredVersion === version) delivery.deliveredVersion = null;
      begun.push(delivery);
      return { cluster, wanted, delivery };
    });
  });
  if (begun.length > 0) await record(pass, [], (tx) => saveDeliveries(tx, begun));
  // Removals first, so that a policy can take the place of one that is on its way out.
  return tasks.map((own) => own.sort((a, b) => Number(a.wanted !== null) - Number(b.wanted !== null)));
}

async function attempt(pass: Pass, { cluster, wanted, delivery }: ClusterTask): Promise<DeliveryOutcome | null> {
  const { policyName, deliveredVersion, restore } = delivery;
  const isManaged = pass.lease.registrationId !== UNMANAGED;
  if (!isManaged && wanted === null) return null;
  if (cluster.mode !== "ENFORCE") return withheld(cluster, wanted, delivery);
  if (!isManaged) {
    const message = "Native delivery needs a cluster that was registered through its Cluster API management cluster.";
    return { state: "REFUSED", message, deliveredVersion };
  }
  const expected = [{ clusterId: cluster.id, version: versionInForce(pass, cluster, policyName) }];
  const permit = permitIf(pass, (db) => stillEnforce(db, policyName, expected));
  try {
    const order = { policy: policyName, permit, cluster, written: deliveredVersion === wanted?.version, restore };
    return await deliver(await pass.api(), order, wanted);
  } catch (error) {
    if (!isKubeError(error) || pass.signal.aborted) throw error;
    return { ...failureOf(error), deliveredVersion };
  }
}

function withheld(
  { mode }: ManagedCluster,
  wanted: PolicyVersion | null,
  delivery: NativeDelivery,
): DeliveryOutcome | null {
  const { deliveredVersion, touched } = delivery;
  if (wanted === null && !touched) return null;
  const left = touched ? " What was written before stays there." : "";
  return {
    state: "WITHHELD",
    message: `Nothing is written to a cluster in ${mode.toLowerCase()} mode.${left}`,
    deliveredVersion,
  };
}

async function settle(
  pass: Pass,
  { cluster, delivery }: ClusterTask,
  outcome: DeliveryOutcome | null,
): Promise<NativeDelivery | null> {
  const now = pass.now();
  const next = outcome && {
    ...delivery,
    ...outcome,
    changedAt: outcome.state === delivery.state ? delivery.changedAt : now,
  };
  const restored = delivery.restore && outcome?.state !== "FAILED";
  if (equal(next, delivery) && !restored) return delivery;
  const events: FleetEvent[] = [];
  if (outcome && isProblem(outcome.state) && outcome.state !== delivery.state) {
    const { policyName: policy, version } = delivery;
    events.push(
      fleetEvent({
        type: "DELIVERY_PROBLEM",
        severity: "WARNING",
        occurredAt: now,
        clusterId: cluster.id,
        message: `HealthPolicy ${policy} in ${cluster.name}: ${outcome.message}`,
        details: { policy, version, state: outcome.state },
      }),
    );
  }
  await record(pass, events, async (tx) => {
    await (next ? saveDeliveries(tx, [next]) : deleteDelivery(tx, delivery));
    if (restored) await endRestore(tx, delivery);
  });
  return next;
}
