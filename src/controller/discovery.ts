import { IDENTITY_LABEL, type Instant } from "../core/model/basics.ts";
import type { FleetEvent } from "../core/model/event.ts";
import type { Discovery } from "../providers/contract.ts";
import { type Db, inTransaction } from "../store/database.ts";
import { appendEvents, fleetEvent } from "../store/event-log.ts";
import { lockLeasedRegistration, type Lease } from "../store/leases.ts";
import { bumpRevision } from "../store/revisions.ts";
import {
  type AddedCluster,
  type DiscoveryOutcome,
  recordClusters,
  recordDiscovered,
  recordRegistrationProblem,
} from "../store/watching/discovery.ts";
import { copyClassDeliveries, recheckDeliveries } from "../store/watching/moves.ts";
import type { Backend } from "../services/context.ts";
import { activeHoldEvents } from "../services/remediations/hold-events.ts";
import { holdRelabelled, labelsIn } from "../services/remediations/relabel-hold.ts";
import { rejoinRollouts } from "../services/rollouts/rejoin.ts";

type Dependencies = Pick<Backend, "database" | "broker" | "now">;

/** Stores what a registration's holder has found: its clusters and classes, or why it cannot list them. */
export async function recordDiscovery(
  dependencies: Dependencies,
  registration: Lease,
  discovery: Discovery,
): Promise<void> {
  const changed = await inTransaction(dependencies.database, async (tx) => {
    const held = await lockLeasedRegistration(tx, registration);
    if (!held || held.removing) return false;
    if (discovery.kind === "lost") {
      await recordRegistrationProblem(tx, registration.id, discovery.reason);
      return false;
    }
    const formerLabels = await labelsIn(tx, registration.id);
    const outcome = await recordClusters(tx, registration.id, discovery.clusters);
    await recordDiscovered(tx, registration.id, discovery);
    await recordRegistrationProblem(tx, registration.id, describeLeftOut(outcome));
    const now = dependencies.now();
    const returned = outcome.added.filter((cluster) => cluster.returned);
    const alerts = returned.length > 0 ? await resumeClusters(tx, registration.id, returned, now) : [];
    if (outcome.changed) alerts.push(...(await holdRelabelled(tx, formerLabels, now)));
    if (outcome.changed) await bumpRevision(tx, "clusters");
    await appendEvents(tx, [...outcome.added.map((cluster) => addedEvent(cluster, now)), ...alerts]);
    return outcome.changed;
  });
  if (!changed) return;
  dependencies.broker.wakeups.send("workers");
  dependencies.broker.wakeups.send("events");
}

/** Takes up again what removing these clusters ended. Returns the alerts of the holds that still stand on them. */
async function resumeClusters(
  tx: Db,
  registrationId: number,
  clusters: AddedCluster[],
  now: Instant,
): Promise<FleetEvent[]> {
  const ids = clusters.map(({ id }) => id);
  const origins = clusters.flatMap(({ from }) => from?.registrationId ?? []);
  const repinned = await rejoinRollouts(tx, ids, now);
  await recheckDeliveries(tx, ids);
  await copyClassDeliveries(tx, origins, registrationId);
  if (repinned) await bumpRevision(tx, "rules");
  return activeHoldEvents(tx, ids, now);
}

function addedEvent({ id, name, from }: AddedCluster, occurredAt: Instant): FleetEvent {
  const message = from
    ? `Cluster ${name}, last seen in ${from.registration}, is back with a new UID. It keeps its settings and holds.`
    : `Cluster ${name} was added.`;
  return fleetEvent({ type: "CLUSTER_ADDED", message, clusterId: id, occurredAt });
}

function describeLeftOut({ followedElsewhere, listedElsewhere }: DiscoveryOutcome): string | null {
  const moving = listedElsewhere.map(({ name, registration }) => `${name} in ${registration}`);
  const problems = [
    followedElsewhere.length > 0 &&
      `Left out, as another registration follows them already: ${some(followedElsewhere)}.`,
    moving.length > 0 &&
      `Left out until the same clusters are gone from where they were, or that registration is removed: ${some(moving)}. ` +
        `If one is a different cluster, give its Cluster object the label ${IDENTITY_LABEL} with a value of its own.`,
  ];
  return problems.filter((problem) => problem !== false).join(" ") || null;
}

function some(names: string[]): string {
  return names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
}
