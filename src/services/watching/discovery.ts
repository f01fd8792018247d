import type { Discovery } from "../../providers/contract.ts";
import { inTransaction } from "../../store/database.ts";
import { appendEvents, fleetEvent } from "../../store/event-log.ts";
import { holdRegistration, type Lease } from "../../store/leases.ts";
import { bumpRevision } from "../../store/revisions.ts";
import { recordClusters, recordDiscovered, recordRegistrationProblem } from "../../store/watching/discovery.ts";
import type { Backend } from "../context.ts";

/** Stores what a registration's holder has found: its clusters and classes, or why it cannot list them. */
export async function recordDiscovery(backend: Backend, registration: Lease, discovery: Discovery): Promise<void> {
  const changed = await inTransaction(backend.database, async (tx) => {
    const held = await holdRegistration(tx, registration);
    if (!held || held.removing) return false;
    if (discovery.kind === "lost") {
      await recordRegistrationProblem(tx, registration.id, discovery.reason);
      return false;
    }
    const outcome = await recordClusters(tx, registration.id, discovery.clusters);
    await recordDiscovered(tx, registration.id, discovery);
    await recordRegistrationProblem(tx, registration.id, describeLeftOut(outcome.followedElsewhere));
    if (outcome.changed) await bumpRevision(tx, "clusters");
    const occurredAt = backend.now();
    await appendEvents(
      tx,
      outcome.added.map(({ id, name }) =>
        fleetEvent({ type: "CLUSTER_ADDED", message: `Cluster ${name} was added.`, clusterId: id, occurredAt }),
      ),
    );
    return outcome.changed;
  });
  if (!changed) return;
  backend.broker.wakeups.send("workers");
  backend.broker.wakeups.send("events");
}

function describeLeftOut(names: string[]): string | null {
  if (names.length === 0) return null;
  const more = names.length > 5 ? ` and ${names.length - 5} more` : "";
  return `Left out, as another registration follows them already: ${names.slice(0, 5).join(", ")}${more}.`;
}
