import { groupBy } from "../../core/lists.ts";
import { condemns } from "../../core/preview/lot.ts";
import { compare, type Subject, type Supposition } from "../../core/preview/shadow.ts";
import type { Measure, Member } from "../../core/rollout/model.ts";
import { hasVersion } from "../../core/rollout/run.ts";
import { membersToMeasure } from "../../core/rollout/step.ts";
import type { StoredRollout } from "../../store/rollouts.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { countRepairs, loadTroubledMoments, type Moment } from "../../store/soak-evidence.ts";
import type { Backend } from "../context.ts";
import { storedClusters } from "../previews/stored-clusters.ts";
import type { StoredFleet } from "./fleet.ts";

/** A history entry is dated before its commit, so each step looks back past the one before it. */
const LOOK_BACK_MS = 60_000;

/**
 * Finds the Machines that the new version condemns and the old one would not. A Machine can be condemned, replaced
 * and gone between two steps, so where the version is in force the verdicts recorded since are judged again too.
 */
export async function measureMembers(
  { database, now }: Backend,
  stored: StoredRollout,
  fleet: StoredFleet,
): Promise<Map<number, Measure>> {
  const members = new Map(membersToMeasure(stored, fleet).map((member) => [member.clusterId, member]));
  const measures = new Map<number, Measure>();
  if (members.size === 0) return measures;
  const { policyName: name, version } = stored.rollout;
  const watches = [...members.values()]
    .filter(hasVersion)
    .map(({ clusterId, countedSinceAt }) => ({ clusterId, sinceAt: countedSinceAt ?? 0 }));
  const repairs = await countRepairs(database, { name, version }, watches);
  const recent = watches.map((each) => ({ ...each, sinceAt: Math.max(each.sinceAt, stored.steppedAt - LOOK_BACK_MS) }));
  const moments = uncounted(await loadTroubledMoments(database, recent), members);

  const clusters = [...members.keys()].flatMap((id) => fleet.clusters.get(id) ?? []);
  const inDoubt = clusters.filter(
    ({ id, troubled }) => troubled || moments.has(id) || members.get(id)?.state !== "ACTIVE",
  );
  for (const { id, machineCount } of clusters)
    measures.set(id, { machineCount, condemned: [], repairs: repairs.get(id) ?? 0 });
  const fleetRules = await loadFleetRules(database);
  const supposing = (version: number | null): Supposition => {
    const spec = version === null ? undefined : fleet.specs.get(version);
    return new Map([[name, version === null || spec === undefined ? null : { name, version, spec }]]);
  };
  for await (const [cluster, remembered] of storedClusters(database, inDoubt)) {
    const facts = remembered.cluster?.view.kind === "fresh" ? remembered.cluster.facts : null;
    if (facts === null) {
      measures.delete(cluster.id);
      continue;
    }
    const rules = rulesFor(fleetRules, cluster);
    const sides = { before: supposing(members.get(cluster.id)?.previousVersion ?? null), after: supposing(version) };
    const changes = [
      ...compare({ kind: "stored", remembered }, rules, sides, now()),
      ...(moments.get(cluster.id) ?? []).flatMap(({ at, machine, node }) => {
        const alone: Subject = {
          kind: "observed",
          facts,
          observations: [{ machine, node: node ?? { kind: "awaited" } }],
        };
        return compare(alone, rules, sides, at);
      }),
    ];
    const condemned = changes.filter(({ effect }) => condemns(effect)).map(({ uid, name }) => ({ uid, name }));
    measures.set(cluster.id, {
      machineCount: remembered.machines.length,
      condemned,
      repairs: repairs.get(cluster.id) ?? 0,
    });
  }
  return measures;
}

function uncounted(moments: readonly Moment[], members: ReadonlyMap<number, Member>): Map<number, Moment[]> {
  const isCounted = ({ clusterId, machine }: Moment): boolean =>
    members.get(clusterId)?.condemned.some(({ uid }) => uid === machine.uid) ?? false;
  return groupBy(
    moments.filter((moment) => !isCounted(moment)),
    ({ clusterId }) => clusterId,
  );
}
