import type { Decision, Verdict } from "../../core/model/verdict.ts";
import type { Backend } from "../context.ts";

const PROBE_REUSE_MS = 5000;

/**
 * A Machine's decision as it should be read now. While Postgres takes no writes, no worker can record that this is why
 * the Machine waits, so the cause is added here.
 */
export async function currentDecision(
  { probePostgres, now }: Pick<Backend, "probePostgres" | "now">,
  { decision, verdict, goneAt }: { decision: Decision; verdict: Verdict; goneAt: number | null },
): Promise<Decision> {
  const isOverdue = verdict.state === "SUSPECT" && (verdict.deadlineAt ?? Infinity) < now();
  const waits = goneAt === null && (isOverdue || decision.action === "HOLD" || decision.action === "REPAIR");
  const failure = waits ? await probePostgres(PROBE_REUSE_MS) : null;
  if (failure === null) return decision;
  const { message } = failure;
  return {
    ...decision,
    action: "HOLD",
    message: `${message}. As last recorded: ${decision.message}`,
    holds: [
      { code: "STALE_DATA", message, untilAt: null, endsWhen: "Postgres takes writes again." },
      ...decision.holds,
    ],
  };
}
