import { equal } from "../core/equal.ts";
import type { WriteOrder, WriteResult } from "../core/model/remediation.ts";
import type { Reading } from "../providers/contract.ts";
import { loadClearance } from "../store/leases.ts";
import type { Backend } from "../services/context.ts";
import { WRITE_WINDOW_SECONDS, windowLeftMs, withinWriteWindow } from "./write-window.ts";
import type { ClusterSession } from "./session.ts";
import type { Supervisor } from "./supervisor.ts";

const TOO_OLD: WriteResult = {
  kind: "failed",
  message: `What was read of the Machine was over ${WRITE_WINDOW_SECONDS} s old by then, so nothing was written.`,
  retryable: true,
};

/**
 * Makes one recorded write, if it is still right: reads the Machine and its Node again, checks the lease and that no
 * rule has changed unseen, judges again, and only then writes. A slow write goes on while all that keeps passing.
 * Whatever is not done stays due, and is queued again. Returns whether a result was recorded.
 */
export async function carryOutWrite(
  backend: Backend,
  supervisor: Supervisor,
  job: { clusterId: number; remediationId: string },
  isStopping: () => boolean,
): Promise<boolean> {
  const session = supervisor.sessions.byCluster.get(job.clusterId);
  const due = session?.dueWrites().find(({ remediationId }) => remediationId === job.remediationId);
  if (!session || !due) return false;

  const authorize = async (ended?: AbortSignal): Promise<WriteOrder | null> => {
    // What the live read has shown is committed first, since it may be the news that makes an incident.
    if (
      due.kind === "perform" &&
      !((await session.ask(() => true)) && (await supervisor.incidents.clears(job.clusterId)))
    )
      return null;
    const clearance = await loadClearance(backend.database, session.cluster, WRITE_WINDOW_SECONDS);
    if (!clearance || !(await supervisor.catchUp(clearance))) return null;
    return session.ask((engine, now) => (ended?.aborted ? null : engine.authorize(job.remediationId, now)));
  };
  const reading = await session.feed.reread(due.machineUid).catch(unreadable);
  const endedAt = performance.now();
  const order = await authorize();
  if (!order) return false;

  // Taking a mark back rests on no finding, and must not fail because a Node was slow to read.
  const checkedAt = order.kind === "undo" ? endedAt : reading.begunAt;
  const recheck = async (ended: AbortSignal): Promise<boolean> => {
    // A worker that stops must soon hand its leases back. The write stays due for the next owner.
    if (isStopping()) return false;
    if (order.kind === "undo") return (await authorize(ended))?.kind === "undo";
    await session.feed.reread(due.machineUid);
    const latest = await authorize(ended);
    return latest?.kind === "perform" && equal(latest.step, order.step);
  };
  const result =
    windowLeftMs(checkedAt) > 0
      ? await withinWriteWindow({ checkedAt, recheck }, (signal) => reading.write(order, signal))
      : TOO_OLD;
  logResult(backend, session, order, result);
  session.tell((engine, now) => engine.reportWrite(order, result, now));
  // Until the result is recorded the write still shows as due, and the job must not run again.
  return (await session.ask(() => true)) ?? false;
}

function unreadable(failure: unknown): Pick<Reading, "begunAt" | "write"> {
  const cause = failure instanceof Error ? failure.message : String(failure);
  const message = `The Machine could not be read again, so nothing was written: ${cause}`;
  const write = (): Promise<WriteResult> => Promise.resolve({ kind: "failed", message, retryable: true });
  return { begunAt: performance.now(), write };
}

function logResult({ log }: Backend, session: ClusterSession, order: WriteOrder, result: WriteResult): void {
  const facts = { cluster: session.cluster.name, remediation: order.remediationId, write: order.kind };
  if (result.kind === "failed") log.warn({ ...facts, cause: result.message }, "a write to a cluster failed");
  else log.info({ ...facts, result: result.kind }, "wrote to a cluster");
}
