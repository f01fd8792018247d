import { type Fleet, type FleetCluster, specOf, statusOf, uptakeIn } from "./fleet.ts";
import type { Harm, Measure, Member, Run } from "./model.ts";
import { hasVersion, movesOf } from "./run.ts";
import { maySelect, worstUptake } from "./cluster-status.ts";

/** How many of a cluster's Machines keep their rule and evidence. Every step reads them all. */
const EXPLAINED = 20;

export const NO_HARM: Pick<Measure, "condemned" | "losing" | "undecided"> = {
  condemned: [],
  losing: [],
  undecided: [],
};

const UNTOUCHED = {
  troubleSinceAt: null,
  activatedAt: null,
  judgedAt: null,
  soakSinceAt: null,
  countedSinceAt: null,
} as const;

function isConcerned(run: Run, fleet: Fleet, cluster: FleetCluster, previousVersions: (number | null)[]): boolean {
  // Replaced policies too: a cluster that took one has not left the rollout because it was edited afterwards.
  return run.rollout.policies.some(({ name, version }, index) => {
    const earlier = previousVersions[index] ?? null;
    return earlier !== version && [earlier, version].some((each) => maySelect(specOf(fleet, name, each), cluster));
  });
}

function versionsInForce({ rollout }: Run, cluster: FleetCluster): (number | null)[] {
  return rollout.policies.map(({ name }) => statusOf(cluster, name).versionInForce);
}

/** Lets go of the clusters that were removed, or that neither version selects any longer. */
export function dropLeavers(run: Run, fleet: Fleet): void {
  for (const member of run.members) {
    const cluster = fleet.clusters.get(member.clusterId);
    if (member.state === "LEFT" || (cluster && isConcerned(run, fleet, cluster, member.previousVersions))) continue;
    const problem = cluster ? "The policy no longer selects it." : "It was removed.";
    const leftFrom = cluster ? undefined : { state: member.state, wave: member.wave };
    Object.assign(member, UNTOUCHED, { state: "LEFT", wave: null, problem, leftFrom } satisfies Partial<Member>);
  }
}

/**
 * For a cluster that is back after its removal. If it had the version, it keeps it and soaks again; if not, it keeps
 * its own until it catches up. Returns whether it is a member.
 */
export function rejoin(run: Run, member: Member): boolean {
  if (member.state !== "LEFT") return true;
  if (member.leftFrom === undefined) return false;
  Object.assign(member, member.leftFrom, { leftFrom: undefined });
  if (hasVersion(member)) activate(run, member);
  else Object.assign(member, { state: "SKIPPED", wave: null, problem: "It was away." } satisfies Partial<Member>);
  return true;
}

/** A cluster that joins is skipped, and so keeps its version, until a wave takes it or it catches up. */
export function addJoiners(run: Run, fleet: Fleet): void {
  const present = new Set(run.members.filter(({ state }) => state !== "LEFT").map(({ clusterId }) => clusterId));
  const joiners = [...fleet.clusters.values()].filter(
    (cluster) => !present.has(cluster.id) && isConcerned(run, fleet, cluster, versionsInForce(run, cluster)),
  );
  const joined = new Set(joiners.map(({ id }) => id));
  run.members = [
    ...run.members.filter(({ clusterId }) => !joined.has(clusterId)),
    ...joiners.map(
      (cluster): Member => ({
        ...UNTOUCHED,
        clusterId: cluster.id,
        clusterName: cluster.name,
        wave: null,
        state: "SKIPPED",
        previousVersions: versionsInForce(run, cluster),
        problem: run.rollout.stage.kind === "planning" ? null : "It joined after the waves were planned.",
        machineCount: cluster.machineCount,
        ...NO_HARM,
        repairs: 0,
      }),
    ),
  ];
}

export function enlist(member: Member, wave: number): void {
  Object.assign(member, UNTOUCHED, { state: "WAITING", wave, problem: null } satisfies Partial<Member>);
}

export function skip(member: Member): void {
  Object.assign(member, UNTOUCHED, { state: "SKIPPED" } satisfies Partial<Member>);
}

export function activate(run: Run, member: Member): void {
  const { now } = run;
  Object.assign(member, UNTOUCHED, {
    state: "ACTIVATING",
    problem: null,
    activatedAt: now,
    countedSinceAt: now,
  } satisfies Partial<Member>);
}

/** Brings each member of a wave up to date with its cluster. Returns those that have refused the version outright. */
export function trackMembers(run: Run, fleet: Fleet): Set<Member> {
  const refusing = new Set<Member>();
  for (const member of run.members) {
    const cluster = fleet.clusters.get(member.clusterId);
    if (cluster && member.state === "WAITING") noteProblem(run, member, cluster.unreachable);
    if (!cluster || !hasVersion(member)) continue;
    const uptake = worstUptake(movesOf(run.rollout, member).map(({ name }) => uptakeIn(fleet, cluster, name)));
    if (uptake.kind === "refused") refusing.add(member);
    noteProblem(run, member, uptake.kind === "done" ? null : uptake.problem);
    if (uptake.kind !== "done" || member.state === "ACTIVE") continue;
    member.state = "ACTIVE";
    member.judgedAt = Math.max(uptake.at, member.activatedAt ?? 0);
    member.soakSinceAt = Math.max(member.judgedAt, member.countedSinceAt ?? 0);
  }
  return refusing;
}

function noteProblem(run: Run, member: Member, problem: string | null): void {
  if (problem === null && member.troubleSinceAt !== null && member.soakSinceAt !== null) {
    member.soakSinceAt += run.now - member.troubleSinceAt;
  }
  member.problem = problem;
  member.troubleSinceAt = problem === null ? null : (member.troubleSinceAt ?? run.now);
}

/** A shadow run counts only present Machines. Once the version is in force, a Machine stays counted after it has gone. */
export function takeMeasure(member: Member, { machineCount, condemned, losing, undecided, repairs }: Measure): void {
  const kept = (earlier: Harm[]): Harm[] => earlier.filter(({ recovered }) => hasVersion(member) || recovered);
  member.condemned = merged(kept(member.condemned), condemned);
  // A replacement loses what the Machine before it lost, and must not use up the allowance a second time.
  member.losing = merged(kept(member.losing), losing).slice(0, Math.max(machineCount, losing.length));
  const counted = new Set(member.condemned.map(({ uid }) => uid));
  member.undecided = undecided.filter(({ uid }) => !counted.has(uid));
  member.machineCount = machineCount;
  member.repairs = repairs;
}

function merged(earlier: readonly Harm[], found: readonly Harm[]): Harm[] {
  const known = new Set(earlier.map(({ uid }) => uid));
  return [...earlier, ...found.filter(({ uid }) => !known.has(uid))].map(({ why, ...harm }, index) =>
    why && index < EXPLAINED ? { ...harm, why } : harm,
  );
}
