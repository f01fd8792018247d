import { resolve } from "../alerts/raise.ts";
import type { Instant, IntOrPercent } from "../model/basics.ts";
import { inWords } from "../words.ts";
import type { Rollout, RolloutRecords, RolloutState, Run } from "./model.ts";
import { beginRun, haltKey, hasVersion, report } from "./run.ts";
import { rollBack } from "./stop.ts";

export type RolloutCommand =
  { kind: "pause" | "promote" | "abort" } | { kind: "resume"; maxNewlyUnhealthy: IntOrPercent | null };

export type CommandResult = { kind: "accepted"; run: Run } | { kind: "refused"; reason: string };

const COMMANDS = ["promote", "pause", "resume", "abort"] as const;

const ALLOWED_IN: Record<RolloutCommand["kind"], RolloutState[]> = {
  pause: ["RUNNING", "AWAITING_PROMOTION"],
  resume: ["PAUSED", "HALTED"],
  promote: ["RUNNING", "AWAITING_PROMOTION"],
  abort: ["RUNNING", "AWAITING_PROMOTION", "PAUSED", "HALTED"],
};

function whyRefused({ state, stage }: Rollout, kind: RolloutCommand["kind"]): string | null {
  if (!ALLOWED_IN[kind].includes(state))
    return `The rollout is ${inWords(state)}. To ${kind} it, it must be ${ALLOWED_IN[kind].map(inWords).join(" or ")}.`;
  if (kind !== "promote" || stage.kind === "soak") return null;
  return "The wave has not passed in shadow yet, and that test cannot be skipped.";
}

export function allowedCommands(rollout: Rollout): RolloutCommand["kind"][] {
  return COMMANDS.filter((kind) => whyRefused(rollout, kind) === null);
}

export function commandRollout(
  records: RolloutRecords,
  command: RolloutCommand,
  actor: string,
  now: Instant,
): CommandResult {
  const reason = whyRefused(records.rollout, command.kind);
  if (reason !== null) return { kind: "refused", reason };
  const run = beginRun(records, now);
  const { rollout } = run;
  switch (command.kind) {
    case "pause":
      rollout.state = "PAUSED";
      report(run, `Paused by ${actor}.`);
      break;
    case "resume":
      resume(run, actor, command.maxNewlyUnhealthy);
      break;
    case "promote":
      if (rollout.stage.kind !== "soak") break;
      rollout.state = "RUNNING";
      rollout.stage = { ...rollout.stage, promoted: true };
      report(run, `Wave ${rollout.stage.wave + 1} was promoted by ${actor}.`);
      break;
    case "abort":
      rollBack(run, `${rollout.stop ? `${rollout.stop.reason} ` : ""}Aborted by ${actor}.`);
      break;
  }
  return { kind: "accepted", run };
}

function resume(run: Run, actor: string, maxNewlyUnhealthy: IntOrPercent | null): void {
  const { rollout } = run;
  const wasHalted = rollout.state === "HALTED";
  if (wasHalted) resetEvidence(run);
  if (maxNewlyUnhealthy !== null) rollout.plan = { ...rollout.plan, maxNewlyUnhealthy };
  rollout.state = "RUNNING";
  rollout.stop = null;
  report(run, `Resumed by ${actor}.`, { alert: wasHalted ? resolve(haltKey(rollout)).alert : null });
}

/** Machines that are still condemned are counted again by the next step, so only past evidence is dropped. */
function resetEvidence({ rollout, members, now }: Run): void {
  const { stage } = rollout;
  rollout.stage = stage.kind === "soak" ? { ...stage, promoted: false } : { ...stage, sinceAt: now };
  for (const member of members) {
    Object.assign(member, { condemned: [], repairs: 0, troubleSinceAt: null, haltedWith: null });
    if (hasVersion(member)) member.countedSinceAt = now;
    if (member.soakSinceAt !== null) member.soakSinceAt = now;
  }
}
