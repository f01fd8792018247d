import { isCondemned } from "../../judge/judge.ts";
import { sourceText } from "../../judge/plan.ts";
import type { RepairMemory } from "../../model/memory.ts";
import type { Remediation } from "../../model/remediation.ts";
import { isBlocked } from "../situation.ts";
import type { ClusterContext, ClusterReader, RepairContext } from "../state.ts";
import { noteStrayMarks } from "../stray-marks.ts";
import type { Tracked } from "../tracked.ts";
import { amend, close } from "./record.ts";
import { isDue, overdueMessage, settingsOf } from "./timing.ts";

type Ending = NonNullable<RepairMemory["ending"]>;

/** Something other than our mark that is leading to the Machine's repair. */
interface OtherCause {
  /** False while the Machine still has time to recover. */
  certain: boolean;
  message: string;
}

export function followWithdrawal(state: RepairContext, repair: Remediation, ending: Ending): void {
  if (repair.pendingWrite === null) return finishWithdrawal(state, repair, ending);
  // One that has never been tried is not given up: the time may have passed while we could not write at all.
  if (repair.pendingWrite.attempts === 0 || !isOverdue(state, repair, ending)) return;
  noteStrayMarks(state.machines.get(repair.machineUid), repair);
  close(state, repair, "FAILED", `Our marks could not be taken back, and must be removed by hand. ${repair.message}`);
}

/** Our marks are gone. The Machine is reported as spared only if its owner will not replace it all the same. */
export function finishWithdrawal(state: RepairContext, repair: Remediation, ending: Ending): void {
  const machine = state.machines.get(repair.machineUid);
  const cause = machine ? otherCause(state, machine) : null;
  if (cause === null) return close(state, repair, ending.state, ending.message);
  const spared = ending.state === "WITHDRAWN" || ending.state === "RECOVERED";
  if (!cause.certain || !spared) return close(state, repair, ending.state, `${ending.message} ${cause.message}`);
  const message = `Our marks are taken back, but that does not stop its repair. ${cause.message}`;
  if (isOverdue(state, repair, ending)) close(state, repair, "TIMED_OUT", overdueMessage(state, repair, message));
  else amend(state, repair, { message, pendingWrite: null });
}

function isOverdue(state: ClusterContext, repair: Remediation, { sinceAt }: Ending): boolean {
  const { view } = state.cluster;
  // The time for which the cluster was out of reach does not count.
  const fromAt = Math.max(sinceAt, view.kind === "fresh" ? view.sinceAt : state.now);
  return isDue(state, repair, fromAt + settingsOf(state, repair).giveUpAfterSeconds * 1000);
}

function otherCause(state: ClusterReader, machine: Tracked): OtherCause | null {
  const { handOver } = machine.observation.machine;
  if (handOver?.ours === false && !handOver.needsCheck) {
    return { certain: true, message: "Someone else has also handed the Machine to its owner." };
  }
  const causes = state.planOf(machine).checks.flatMap((check, index): OtherCause[] => {
    const verdict = machine.verdict.checks[index];
    if (check.ours || check.paused || verdict === undefined) return [];
    const name = sourceText(check.source);
    if (isCondemned(verdict) && !isBlocked(state, machine, check)) {
      return [{ certain: true, message: `${name} finds the Machine unhealthy too, and our brakes cannot stop it.` }];
    }
    const message = `${name} may still have the Machine repaired by its own rules.`;
    return isCondemned(verdict) || verdict.deadlineAt !== null ? [{ certain: false, message }] : [];
  });
  return causes.find(({ certain }) => certain) ?? causes[0] ?? null;
}
