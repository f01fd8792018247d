import { scale } from "../limits.ts";
import { counted } from "../words.ts";
import { skip } from "./members.ts";
import type { Member, RolloutPlan, Run } from "./model.ts";
import { announce, hasVersion, membersOf } from "./run.ts";

function sum(members: readonly Member[], of: (member: Member) => number): number {
  return members.reduce((total, member) => total + of(member), 0);
}

export function condemnedIn(members: readonly Member[]): number {
  return sum(members, ({ condemned }) => condemned.length);
}

/** Says by how much the members together are over the allowance; null if they are within it. */
export function excessIn(members: readonly Member[], plan: RolloutPlan): string | null {
  const count = condemnedIn(members);
  const machines = sum(members, ({ machineCount }) => machineCount);
  const allowed = scale(plan.maxNewlyUnhealthy, machines, "down");
  return count > allowed ? `${counted(count, "Machine")} (allowed: ${allowed})` : null;
}

/** Why a wave that has the version must stop the rollout, if it must. */
export function soakBreach({ rollout, members }: Run, wave: number): string | null {
  const { plan } = rollout;
  // A cluster that has been dropped still counts: going dark may be the version's doing.
  const exposed = membersOf(members, wave, "ACTIVATING", "ACTIVE", "SKIPPED");
  if (!exposed.some(hasVersion)) return null;
  const excess = excessIn(exposed, plan);
  if (excess !== null) return `In wave ${wave + 1} the version has newly condemned ${excess}.`;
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
