import { groupBy } from "../../core/lists.ts";
import type { PolicyVersions } from "../../core/preview/shadow.ts";
import type { Measure, Member } from "../../core/rollout/model.ts";
import { specOf } from "../../core/rollout/fleet.ts";
import { NO_HARM } from "../../core/rollout/members.ts";
import { hasVersion, movesOf } from "../../core/rollout/run.ts";
import { membersToMeasure } from "../../core/rollout/step.ts";
import type { StoredRollout } from "../../store/rollouts.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { countRepairs, loadTroubledMoments, type SoakReading } from "../../store/soak-evidence.ts";
import type { Backend } from "../context.ts";
import { storedBatches } from "../previews/stored-clusters.ts";
import { requestThreads } from "../threads/pool.ts";
import type { StoredFleet } from "./fleet.ts";
import { MEASURE_BATCH } from "./measure-batch.ts";

/** A history entry is dated before its commit, so each step looks back past the one before it. */
const LOOK_BACK_MS = 60_000;

/**
 * Finds the Machines that the new version harms and the old one would not. A Machine can be condemned, replaced
 * and gone between two steps, so where the version is in force the verdicts recorded since are judged again too.
 */
export async function measureMembers(
  { database, now }: Pick<Backend, "database" | "now">,
  stored: StoredRollout,
  fleet: StoredFleet,
): Promise<Map<number, Measure>> {
  const members = new Map(membersToMeasure(stored, fleet).map((member) => [member.clusterId, member]));
  const measures = new Map<number, Measure>();
  if (members.size === 0) return measures;
  const { rollout } = stored;
  const watches = [...members.values()]
    .filter(hasVersion)
    .map(({ clusterId, countedSinceAt }) => ({ clusterId, sinceAt: countedSinceAt ?? 0 }));
  const repairs = await countRepairs(database, rollout.policies, watches);
  const recent = watches.map((each) => ({ ...each, sinceAt: Math.max(each.sinceAt, stored.steppedAt - LOOK_BACK_MS) }));
  const moments = uncounted(await loadTroubledMoments(database, recent), members);

  const clusters = [...members.keys()].flatMap((id) => fleet.clusters.get(id) ?? []);
  const inDoubt = clusters.filter(({ id, troubled }) => troubled || moments.has(id) || !isSettled(members.get(id)));
  for (const { id, machineCount } of clusters)
    measures.set(id, { machineCount, ...NO_HARM, repairs: repairs.get(id) ?? 0 });
  const fleetRules = await loadFleetRules(database);
  const supposing = (clusterId: number, side: "from" | "to"): PolicyVersions =>
    new Map(
      movesOf(rollout, members.get(clusterId) ?? { previousVersions: [] }).map(({ name, [side]: version }) => {
        const spec = specOf(fleet, name, version);
        return [name, version === null || spec === undefined ? null : { name, version, spec }];
      }),
    );
  for await (const batch of storedBatches(database, inDoubt)) {
    const toJudge = batch.map(({ cluster, records }) => ({
      id: cluster.id,
      records,
      rules: rulesFor(fleetRules, cluster),
      sides: { before: supposing(cluster.id, "from"), after: supposing(cluster.id, "to") },
      moments: moments.get(cluster.id) ?? [],
      undecided: members.get(cluster.id)?.undecided ?? [],
    }));
    const measured = await requestThreads.run(`rollout ${rollout.id}`, MEASURE_BATCH, {
      clusters: toJudge,
      now: now(),
    });
    for (const { id } of toJudge) {
      const found = measured.get(id);
      if (found) measures.set(id, { ...found, repairs: repairs.get(id) ?? 0 });
      else measures.delete(id);
    }
  }
  return measures;
}

function isSettled(member: Member | undefined): boolean {
  return member?.state === "ACTIVE" && member.undecided.length === 0;
}

function uncounted(moments: readonly SoakReading[], members: ReadonlyMap<number, Member>): Map<number, SoakReading[]> {
  const isCounted = ({ clusterId, machine }: SoakReading): boolean =>
    members.get(clusterId)?.condemned.some(({ uid }) => uid === machine.uid) ?? false;
  return groupBy(
    moments.filter((moment) => !isCounted(moment)),
    ({ clusterId }) => clusterId,
  );
}
