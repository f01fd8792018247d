import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { request } from "../api/client.ts";
import { secondsAgo } from "../api/clock.ts";
import {
  type AppliedFragment,
  DraftApply,
  DraftCheck,
  type ExpectedVersionInput,
  type PolicyPreviewInput,
  ReplayStart,
  RolloutStart,
} from "../api/generated/operations.ts";
import { type Action, Field, type ActionResult, ReasonField } from "../ui/action.tsx";
import { pathTo } from "../ui/links.tsx";
import { sentence } from "../ui/words.ts";
import { type DraftFields, expectationOf, targetsOf } from "./saved-draft.ts";

export interface Draft {
  source: PolicyPreviewInput;
  seen: DraftFields["seen"];
  onStored: () => void;
}

/**
 * Stores a draft only over the versions that its author has seen, and under no other name that is taken. The service
 * checks that as it stores.
 */
async function store(
  { source, seen }: Draft,
  write: (expectedVersions: ExpectedVersionInput[]) => Promise<ActionResult>,
): Promise<ActionResult> {
  const { draftCheck } = await request(DraftCheck, { input: source });
  if (draftCheck.userErrors.length > 0) return { userErrors: draftCheck.userErrors };
  const result = await write(targetsOf(draftCheck, seen).map(expectationOf));
  const fix = "Your draft is kept. Go back to it to rename it, or to let it replace what is stored.";
  const userErrors = result.userErrors.map((error) =>
    error.code === "VERSION_CONFLICT" ? { ...error, line: null, fix } : error,
  );
  return { ...result, userErrors };
}

export function replayAction({ source }: Draft): Action {
  // Fixed here, since a repeat of an idempotency key must have the same input.
  const starts = [1, 7, 30].map((days) => ({ days, fromAt: secondsAgo(days * 86_400) }));
  return {
    title: "Replay this draft over history",
    verb: "Start the replay",
    done: "The replay has started.",
    body: (
      <>
        <p>The draft and the policies in force each run over what really happened. Nothing is stored or repaired.</p>
        <Field label="History">
          <select name="fromAt" defaultValue={starts[1]?.fromAt}>
            {starts.map(({ days, fromAt }) => (
              <option key={days} value={fromAt}>
                {days === 1 ? "The last day" : `The last ${days} days`}
              </option>
            ))}
          </select>
        </Field>
      </>
    ),
    async run({ text, idempotencyKey }) {
      const { replayStart } = await request(ReplayStart, {
        input: { ...source, fromAt: text("fromAt"), idempotencyKey },
      });
      if (replayStart.replay) navigate(pathTo("replays", replayStart.replay.id));
      return replayStart;
    },
  };
}

function Check({
  name,
  initially = false,
  children,
}: {
  name: string;
  initially?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" name={name} defaultChecked={initially} /> {children}
    </label>
  );
}

export function AllowanceFields({ condemned, losing }: { condemned: string; losing: string }): ReactNode {
  return (
    <>
      <Field label="Machines that a wave may newly condemn before it halts: a count or a share">
        <input name="allowance" required defaultValue={condemned} />
      </Field>
      <Field label="Machines of a wave that may lose repairs, as to a tie or a higher priority">
        <input name="losing" required defaultValue={losing} />
      </Field>
    </>
  );
}

export function rolloutAction(draft: Draft): Action {
  const { source, onStored } = draft;
  return {
    title: "Roll this draft out in waves",
    verb: "Start the rollout",
    done: "The rollout has started.",
    body: (
      <>
        <Field label="Clusters that have it after each wave">
          <input name="waves" required defaultValue="1, 50%, 100%" />
        </Field>
        <Field label="Minutes that each wave soaks">
          <input name="soak" type="number" required min={0} max={43_200} defaultValue={10} />
        </Field>
        <AllowanceFields condemned="0" losing="0" />
        <Check name="gates">Wait for a person after each wave</Check>
        <Check name="rollBack" initially>
          Roll back on a halt
        </Check>
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const input = {
        ...source,
        waves: text("waves")
          .split(/[\s,]+/)
          .filter(Boolean)
          .map((size) => ({ size })),
        soakSeconds: Number(text("soak")) * 60,
        maxNewlyUnhealthy: text("allowance"),
        maxLosingRepairs: text("losing"),
        manualGates: Boolean(text("gates")),
        autoRollback: Boolean(text("rollBack")),
        note: text("reason") || null,
        idempotencyKey,
      };
      return store(draft, async (expectedVersions) => {
        const { rolloutStart } = await request(RolloutStart, { input: { ...input, expectedVersions } });
        if (rolloutStart.rollout) {
          onStored();
          navigate(pathTo("rollouts", rolloutStart.rollout.id));
        }
        return resultOfApplying(rolloutStart);
      });
    },
  };
}

export function resultOfApplying({
  userErrors,
  warnings,
  advice,
}: Pick<AppliedFragment, "userErrors" | "warnings" | "advice">): ActionResult {
  const grave = (advice ?? []).filter(({ severity }) => severity !== "INFO");
  const texts = (warnings ?? []).map(({ field, message }) => `${field ?? ""} ${sentence(message)}`);
  return { userErrors, warnings: [...texts, ...grave.map(({ message }) => message)] };
}

export function applyAction(draft: Draft): Action {
  const { source, onStored } = draft;
  return {
    title: "Apply this draft everywhere at once?",
    verb: "Apply",
    danger: true,
    done: "The draft is in force.",
    body: (
      <>
        <p>It takes effect in every cluster that it selects, with no shadow test and no waves. A rollout is safer.</p>
        <p className="muted">
          A policy that has <code>spec.rollout</code> goes out in those waves instead.
        </p>
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey, allowCondemned }) {
      const input = {
        ...source,
        note: text("reason") || null,
        allowCondemned,
        idempotencyKey,
      };
      return store(draft, async (expectedVersions) => {
        const { manifestsApply } = await request(DraftApply, { input: { ...input, expectedVersions } });
        const [rollout] = manifestsApply.rollouts ?? [];
        if (manifestsApply.userErrors.length === 0) {
          onStored();
          navigate(rollout ? pathTo("rollouts", rollout.id) : "/policies");
        }
        return {
          ...resultOfApplying(manifestsApply),
          said: rollout && "The draft is stored, and its rollout has started.",
        };
      });
    },
  };
}
