import { resolve } from "../alerts/raise.ts";
import type { Instant } from "../model/basics.ts";
import { inWords } from "../words.ts";
import { soakedMs } from "./advance.ts";
import { NO_HARM } from "./members.ts";
import type { Rollout, RolloutPlan, RolloutRecords, RolloutState, Run } from "./model.ts";
import { beginRun, haltKey, hasVersion, report } from "./run.ts";
import { rollBack } from "./stop.ts";

/** Those that are absent stay as they are. */
export type Allowances = Partial<Pick<RolloutPlan, "maxNewlyUnhealthy" | "maxLosingRepairs">>;

export type RolloutCommand = { kind: "pause" | "promote" | "abort" } | ({ kind: "resume" } & Allowances);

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
      rollout.pause = { at: now, soakedMs: soakedMs(records, now) };
      report(run, `Paused by ${actor}.`);
      break;
    case "resume":
      resume(run, actor, command);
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

function resume(run: Run, actor: string, { maxNewlyUnhealthy, maxLosingRepairs }: Allowances): void {
  const { rollout } = run;
  const wasHalted = rollout.state === "HALTED";
  if (wasHalted) resetEvidence(run);
  else discountPause(run);
  const { plan, stage } = rollout;
  rollout.plan = {
    ...plan,
    maxNewlyUnhealthy: maxNewlyUnhealthy ?? plan.maxNewlyUnhealthy,
    maxLosingRepairs: maxLosingRepairs ?? plan.maxLosingRepairs,
  };
  const atGate = stage.kind === "soak" && stage.soaked && !stage.promoted;
  rollout.state = atGate ? "AWAITING_PROMOTION" : "RUNNING";
  rollout.pause = undefined;
  rollout.stop = null;
  report(run, `Resumed by ${actor}.`, { alert: wasHalted ? resolve(haltKey(rollout)).alert : null });
}

/** The wave goes on from where it stood. */
function discountPause({ rollout, members, now }: Run): void {
  const { stage, pause } = rollout;
  if (!pause) return;
  if (stage.kind !== "soak") rollout.stage = { ...stage, sinceAt: Math.min(now, stage.sinceAt + now - pause.at) };
  for (const member of members) {
    if (stage.kind !== "soak" || stage.soaked || member.wave !== stage.wave || member.soakSinceAt === null) continue;
    // One that is in trouble gets the time since then added when it is back.
    member.soakSinceAt = (member.troubleSinceAt ?? now) - pause.soakedMs;
  }
}

/** Machines that are still condemned are counted again by the next step, so only past evidence is dropped. */
function resetEvidence({ rollout, members, now }: Run): void {
  const { stage } = rollout;
  rollout.stage =
    stage.kind === "soak" ? { kind: "soak", wave: stage.wave, promoted: false } : { ...stage, sinceAt: now };
  for (const member of members) {
    Object.assign(member, NO_HARM, { repairs: 0, troubleSinceAt: null, haltedWith: null });
    if (hasVersion(member)) member.countedSinceAt = now;
    if (member.soakSinceAt !== null) member.soakSinceAt = now;
  }
}
