import type { ReactNode } from "react";
import { rolloutTitle } from "../../src/display/rollouts.ts";
import { request } from "../api/client.ts";
import {
  RolloutAbort,
  type RolloutCommand,
  type RolloutFragment,
  RolloutPause,
  RolloutPromote,
  RolloutResume,
} from "../api/generated/operations.ts";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { AllowanceFields } from "./draft-actions.tsx";

interface Command {
  verb: string;
  past: string;
  effect: string;
  operation: typeof RolloutPause;
}

const COMMANDS: Record<RolloutCommand, Command> = {
  PROMOTE: {
    verb: "Promote",
    past: "promoted",
    effect: "It moves on without waiting for the gate or the rest of the soak. No shadow test is skipped.",
    operation: RolloutPromote,
  },
  PAUSE: {
    verb: "Pause",
    past: "paused",
    effect: "The soak stands still, and no further wave starts. Its guards stay on, so it can still halt.",
    operation: RolloutPause,
  },
  RESUME: {
    verb: "Resume",
    past: "resumed",
    effect: "It goes on. After a halt, the wave's counts and soak start afresh.",
    operation: RolloutResume,
  },
  ABORT: {
    verb: "Abort",
    past: "aborted",
    effect: "Every cluster goes back to the version that it had.",
    operation: RolloutAbort,
  },
};

function actionOf(
  { verb, past, effect, operation }: Command,
  { id, policies, state, maxNewlyUnhealthy, maxLosingRepairs }: RolloutFragment,
): Action {
  const afterHalt = operation === RolloutResume && state === "HALTED";
  return {
    title: `${verb} the rollout of ${rolloutTitle({ policies })}?`,
    verb: `${verb} the rollout`,
    danger: operation === RolloutAbort,
    done: `The rollout is ${past}.`,
    body: (
      <>
        <p>{effect}</p>
        {afterHalt && <AllowanceFields condemned={maxNewlyUnhealthy} losing={maxLosingRepairs} />}
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey, allowCondemned }) {
      const input = {
        id,
        reason: text("reason") || null,
        allowCondemned,
        idempotencyKey,
        ...(afterHalt && { maxNewlyUnhealthy: text("allowance"), maxLosingRepairs: text("losing") }),
      };
      return (await request(operation, { input })).answer;
    },
  };
}

export function RolloutControls({
  rollout,
  commands,
}: {
  rollout: RolloutFragment;
  commands: RolloutCommand[];
}): ReactNode {
  return commands.map((name) => (
    <ActionButton key={name} action={actionOf(COMMANDS[name], rollout)}>
      {COMMANDS[name].verb}
    </ActionButton>
  ));
}
