import type { Instant, IntOrPercent } from "../model/basics.ts";
import type { RolloutRecords, RolloutState, Run } from "./model.ts";
import { beginRun, haltAlert, hasVersion, report } from "./run.ts";
import { rollBack } from "./stop.ts";

export type Command =
  { kind: "pause" | "promote" | "abort" } | { kind: "resume"; maxNewlyUnhealthy: IntOrPercent | null };

export type Obedience = { kind: "obeyed"; run: Run } | { kind: "refused"; reason: string };

const ALLOWED_IN: Record<Command["kind"], RolloutState[]> = {
  pause: ["RUNNING", "AWAITING_PROMOTION"],
  resume: ["PAUSED", "HALTED"],
  promote: ["RUNNING", "AWAITING_PROMOTION"],
  abort: ["RUNNING", "AWAITING_PROMOTION", "PAUSED", "HALTED"],
};

export function commandRollout(records: RolloutRecords, command: Command, actor: string, now: Instant): Obedience {
  const run = beginRun(records, now);
  const { rollout } = run;
  const allowed = ALLOWED_IN[command.kind];
  if (!allowed.includes(rollout.state)) {
    return {
      kind: "refused",
      reason: `The rollout is ${rollout.state}; ${command.kind} needs ${allowed.join(" or ")}.`,
    };
  }
  switch (command.kind) {
    case "pause":
      rollout.state = "PAUSED";
      report(run, `Paused by ${actor}.`);
      break;
    case "resume":
      resume(run, actor, command.maxNewlyUnhealthy);
      break;
    case "promote":
      if (rollout.stage.kind !== "soak") {
        return { kind: "refused", reason: "The wave has not passed in shadow yet, and that test cannot be skipped." };
      }
      rollout.state = "RUNNING";
      rollout.stage = { ...rollout.stage, promoted: true };
      report(run, `Wave ${rollout.stage.wave + 1} was promoted by ${actor}.`);
      break;
    case "abort":
      rollBack(run, `${rollout.stop ? `${rollout.stop.reason} ` : ""}Aborted by ${actor}.`);
      break;
  }
  return { kind: "obeyed", run };
}

function resume(run: Run, actor: string, maxNewlyUnhealthy: IntOrPercent | null): void {
  const { rollout } = run;
  const wasHalted = rollout.state === "HALTED";
  if (wasHalted) startAfresh(run);
  if (maxNewlyUnhealthy !== null) rollout.plan = { ...rollout.plan, maxNewlyUnhealthy };
  rollout.state = "RUNNING";
  rollout.stop = null;
  report(run, `Resumed by ${actor}.`, { alert: wasHalted ? haltAlert(rollout, "RESOLVED") : null });
}

/** Machines that are still condemned are counted again by the next step, so this forgives only the past. */
function startAfresh({ rollout, members, now }: Run): void {
  const { stage } = rollout;
  rollout.stage = stage.kind === "soak" ? { ...stage, promoted: false } : { ...stage, sinceAt: now };
  for (const member of members) {
    Object.assign(member, { condemned: [], repairs: 0, troubleSinceAt: null, haltedWith: null });
    if (hasVersion(member)) member.countedSinceAt = now;
    if (member.soakSinceAt !== null) member.soakSinceAt = now;
  }
}
