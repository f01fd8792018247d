import { randomUUID } from "node:crypto";
import { groupBy } from "../../core/lists.ts";
import type { Instant, Labels } from "../../core/model/basics.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { listed } from "../../core/words.ts";
import { appendAudit } from "../../store/audit.ts";
import { readClustersById } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import { fromJson } from "../../store/json.ts";
import { findActiveHoldsOn, insertHold, WHOLE_FLEET } from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
import { bumpRevision } from "../../store/revisions.ts";
import { FLEET } from "../../store/scope.ts";
import { condemnedByLabels } from "../previews/gate.ts";
import { holdEvent, nameTarget } from "./hold-events.ts";

/** No token's name can have a space. */
const ACTOR = "fleetmedic discovery";
const HOLD_MS = 365 * 24 * 3600 * 1000;

/** The labels of a registration's clusters, by id. */
export async function labelsIn(tx: Db, registrationId: number): Promise<Map<number, Labels>> {
  const where = { registrationId, removedAt: null };
  const clusters = await tx.cluster.findMany({ where, select: { id: true, labels: true } });
  return new Map(clusters.map(({ id, labels }) => [id, fromJson<Labels>(labels)]));
}

/**
 * A label on a Cluster object chooses policies as one set through the API does, but cannot be refused. So a cluster is
 * held if its new labels condemn Machines whose Nodes are Ready. Returns the alerts of the holds.
 */
export async function holdRelabelled(tx: Db, formerLabels: Map<number, Labels>, now: Instant): Promise<FleetEvent[]> {
  const condemned = (await condemnedByLabels(tx, formerLabels, now)).filter(({ nodeReady }) => nodeReady);
  if (condemned.length === 0) return [];
  const byCluster = groupBy(condemned, ({ clusterId }) => clusterId);
  const events: FleetEvent[] = [];
  for (const cluster of await readClustersById(createReader(tx), FLEET, [...byCluster.keys()])) {
    if ((await findActiveHoldsOn(tx, cluster.id)).some(({ actor }) => actor === ACTOR)) continue;
    const names = (byCluster.get(cluster.id) ?? []).map(({ machineName }) => machineName).toSorted();
    const reason =
      `The labels of its Cluster object changed, and its policies now condemn Machines whose Nodes are Ready: ` +
      `${listed(names, 10)}. Put the labels right if that was not meant, and then release the hold.`;
    const place = { ...WHOLE_FLEET, clusterId: cluster.id };
    const period = { createdAt: now, startsAt: now, expiresAt: now + HOLD_MS };
    const hold = {
      id: randomUUID(),
      ...place,
      actor: ACTOR,
      reason,
      ...period,
      silence: false,
      liftableBy: "OPERATOR" as const,
    };
    await insertHold(tx, hold);
    const naming = await nameTarget(tx, cluster, place);
    const message = `Repairs of ${naming.words} are held. ${reason}`;
    const view = {
      ...hold,
      target: "CLUSTER",
      active: true,
      awaitsStart: false,
      liftedAt: null,
      liftedBy: null,
    } as const;
    const event = holdEvent("HOLD_PLACED", view, naming, { message, at: now, alert: "SafetyHold" });
    const { subject } = naming;
    await appendAudit(tx, [
      { at: now, actor: ACTOR, action: "holdPlace", subject, clusterId: cluster.id, reason, details: event.details },
    ]);
    events.push(event);
  }
  await bumpRevision(tx, "rules");
  return events;
}
