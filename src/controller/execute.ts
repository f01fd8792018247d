// The second half of the loop: from a queued job to a write, whose result goes back to `reconcile.ts`.
import { equal } from "../core/equal.ts";
import type { WriteOrder, WriteResult } from "../core/model/remediation.ts";
import type { LiveRead } from "../providers/contract.ts";
import { direct } from "../store/direct.ts";
import { loadPreWriteCheck } from "../store/leases.ts";
import type { Backend } from "../services/context.ts";
import type { IncidentReviewer } from "../services/incidents/reviewer.ts";
import { WRITE_WINDOW_SECONDS, windowLeftMs, withinWriteWindow } from "./write-window.ts";
import type { ClusterSession } from "./session.ts";
import type { Supervisor } from "./supervisor.ts";

export interface ExecuteDependencies extends Pick<Backend, "database" | "log" | "now"> {
  supervisor: Pick<Supervisor, "catchUp">;
  incidents: Pick<IncidentReviewer, "allowsRepairIn">;
}

const TOO_OLD: WriteResult = {
  kind: "failed",
  message: `What was read of the Machine was over ${WRITE_WINDOW_SECONDS} s old by then, so nothing was written.`,
  retryable: true,
};

/**
 * Makes one recorded write, if it is still right. A write that is not made stays due, and is queued again.
 * Returns whether a result was recorded.
 */
export async function execute(
  dependencies: ExecuteDependencies,
  session: ClusterSession,
  remediationId: string,
  stopping: AbortSignal,
): Promise<boolean> {
  // The job is only a key. What to write comes from what is recorded now.
  const due = session.dueWrites().find((write) => write.remediationId === remediationId);
  if (!due) return false;

  // Read the Machine and its Node again. What has changed goes to the session's inbox.
  const reading = await session.feed.reread(due.machineUid).catch(unreadable);
  const readEndedAt = performance.now();

  // Check the lease, and judge again.
  const order = await authorize(dependencies, session, due);
  if (!order) return false;

  // Write, under the read's preconditions. A slow write goes on only while the read and the checks keep passing.
  // Taking a mark back rests on no finding, and must not fail because a Node was slow to read.
  const checkedAt = order.kind === "undo" ? readEndedAt : reading.begunAt;
  const recheck = async (ended: AbortSignal): Promise<boolean> => {
    // A worker that stops must soon hand its leases back. The write stays due for the next owner.
    if (stopping.aborted) return false;
    if (order.kind === "undo") return (await authorize(dependencies, session, due, ended))?.kind === "undo";
    await session.feed.reread(due.machineUid);
    const latest = await authorize(dependencies, session, due, ended);
    return latest?.kind === "perform" && equal(latest.step, order.step);
  };
  const isDue = (): boolean =>
    session.dueWrites().some((each) => each.remediationId === remediationId && each.kind === order.kind);
  const write = (signal: AbortSignal): Promise<WriteResult> =>
    session.whileWriting(due.machineUid, () => reading.write(order, signal, isDue));
  const result = windowLeftMs(checkedAt) > 0 ? await withinWriteWindow({ checkedAt, recheck }, write) : TOO_OLD;
  logResult(dependencies, session, order, result);

  // Record the result. Until then the write still shows as due, and the job must not run again.
  session.enqueue({ kind: "writeResult", order, result });
  return (await session.flush()) !== null;
}

/** The write to make, judged with all that Postgres holds now. Null if none is right, or the lease may run out. */
async function authorize(
  { database, now, supervisor, incidents }: ExecuteDependencies,
  session: ClusterSession,
  { kind, remediationId }: Pick<WriteOrder, "kind" | "remediationId">,
  ended?: AbortSignal,
): Promise<WriteOrder | null> {
  // What the live read has shown is committed first, since it may be the news that makes an incident.
  if (kind === "perform" && !(await session.flush())) return null;
  if (kind === "perform" && !(await incidents.allowsRepairIn(session.cluster.id))) return null;
  const check = await loadPreWriteCheck(direct(database), session.cluster, WRITE_WINDOW_SECONDS);
  if (!check || !(await supervisor.catchUp(check))) return null;
  const engine = await session.flush();
  return engine && !ended?.aborted ? engine.authorize(remediationId, now()) : null;
}

function unreadable(failure: unknown): Pick<LiveRead, "begunAt" | "write"> {
  const cause = failure instanceof Error ? failure.message : String(failure);
  const message = `The Machine could not be read again, so nothing was written: ${cause}`;
  const write = (): Promise<WriteResult> => Promise.resolve({ kind: "failed", message, retryable: true });
  return { begunAt: performance.now(), write };
}

function logResult(
  { log }: ExecuteDependencies,
  session: ClusterSession,
  order: WriteOrder,
  result: WriteResult,
): void {
  const facts = { cluster: session.cluster.name, remediation: order.remediationId, write: order.kind };
  if (result.kind === "failed") log.warn({ ...facts, cause: result.message }, "a write to a cluster failed");
  else log.info({ ...facts, result: result.kind }, "wrote to a cluster");
}
