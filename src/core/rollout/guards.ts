import { scale } from "../limits.ts";
import type { Instant, IntOrPercent } from "../model/basics.ts";
import { counted, timeText } from "../words.ts";
import { skip } from "./members.ts";
import type { Harm, Member, RolloutPlan, Run } from "./model.ts";
import { announce, hasVersion, membersOf } from "./run.ts";

function sum(members: readonly Member[], of: (member: Member) => number): number {
  return members.reduce((total, member) => total + of(member), 0);
}

export function condemnedIn(members: readonly Member[]): number {
  return sum(members, ({ condemned }) => condemned.length);
}

export function losingIn(members: readonly Member[]): number {
  return sum(members, ({ losing }) => losing.length);
}

function allowedIn(members: readonly Member[], allowance: IntOrPercent): number {
  return scale(
    allowance,
    sum(members, ({ machineCount }) => machineCount),
    "down",
  );
}

/** Names one Machine of a list, with its rule and evidence. */
function exampleOf(members: readonly Member[], listOf: (member: Member) => readonly Harm[]): string {
  for (const member of members) {
    const { name, why } = listOf(member)[0] ?? {};
    if (why) return ` ${member.clusterName}/${name}, rule ${why.rule}: ${why.evidence}`;
  }
  return "";
}

const HARMS = [
  { list: "condemned", allowance: "maxNewlyUnhealthy", would: "newly condemn", has: "newly condemned" },
  { list: "losing", allowance: "maxLosingRepairs", would: "take repairs away from", has: "taken repairs away from" },
] as const;

/** Says how the members together are over an allowance, in sentences that lack their subject. Null if they are not. */
export function excessIn(members: readonly Member[], plan: RolloutPlan, tense: "would" | "has"): string | null {
  for (const { list, allowance, ...verbs } of HARMS) {
    const count = sum(members, (member) => member[list].length);
    const allowed = allowedIn(members, plan[allowance]);
    if (count <= allowed) continue;
    const example = exampleOf(members, (member) => member[list]);
    return `${tense} ${verbs[tense]} ${counted(count, "Machine")} (allowed: ${allowed}).${example}`;
  }
  return null;
}

/** Says which Machine must be waited for, if those that were undecided by `byAt` could still exceed the allowance. */
export function undecidedIn(members: readonly Member[], plan: RolloutPlan, byAt: Instant = Infinity): string | null {
  const open = members.flatMap(({ clusterName, undecided }) =>
    undecided.filter(({ sinceAt }) => sinceAt <= byAt).map((each) => ({ clusterName, ...each })),
  );
  const [first] = open;
  if (!first || condemnedIn(members) + open.length <= allowedIn(members, plan.maxNewlyUnhealthy)) return null;
  const { clusterName, name, why, untilAt } = first;
  return `until ${timeText(untilAt)} at most, to see whether ${clusterName}/${name} recovers. Rule ${why.rule}: ${why.evidence}`;
}

/** Why a wave that has the version must stop the rollout, if it must. */
export function soakBreach({ rollout, members }: Run, wave: number): string | null {
  const { plan } = rollout;
  // A cluster that has been dropped still counts: going dark may be the version's doing.
  const exposed = membersOf(members, wave, "ACTIVATING", "ACTIVE", "SKIPPED");
  if (!exposed.some(hasVersion)) return null;
  const excess = excessIn(exposed, plan, "has");
  if (excess !== null) return `In wave ${wave + 1} the version ${excess}`;
  const repairs = sum(exposed, (member) => member.repairs);
  return plan.maxRepairs !== null && repairs > plan.maxRepairs
    ? `In wave ${wave + 1} the version has started ${counted(repairs, "repair")} (allowed: ${plan.maxRepairs}).`
    : null;
}

/** Skips a wave's overdue members if its tolerance covers them, and otherwise says why the rollout must stop. */
export function dropOverdue(run: Run, wave: number, refusing: ReadonlySet<Member>): string | null {
  const { plan } = run.rollout;
  const present = membersOf(run.members, wave, "WAITING", "ACTIVATING", "ACTIVE");
  const overdue = present.filter(
    (member) => refusing.has(member) || run.now - (member.troubleSinceAt ?? run.now) > plan.unreachableSeconds * 1000,
  );
  if (overdue.length === 0) return null;
  const dropped = membersOf(run.members, wave, "SKIPPED").length;
  const tolerated = wave === 0 ? 0 : scale(plan.unreachableTolerance, present.length + dropped, "up");
  if (dropped + overdue.length > tolerated) {
    for (const member of overdue) member.haltedWith = member.problem;
    const what = overdue.some((member) => refusing.has(member))
      ? "could not take the version"
      : `stayed unreachable or without the version for over ${plan.unreachableSeconds} s`;
    return `In wave ${wave + 1}, ${counted(dropped + overdue.length, "cluster")} ${what} (tolerated: ${tolerated}).`;
  }
  for (const member of overdue) {
    skip(member);
    announce(run, "ROLLOUT_PROGRESSED", `${member.clusterName} is skipped. ${member.problem}`, {
      severity: "WARNING",
      clusterId: member.clusterId,
    });
  }
  return null;
}
