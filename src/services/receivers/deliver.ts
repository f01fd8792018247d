import { randomUUID } from "node:crypto";
import { inTransaction } from "../../store/database.ts";
import { DAY_MS } from "../../store/history-partitions.ts";
import { FOLDED_KEY_PREFIX, loadOpenAlerts } from "../../store/receivers/alerts.ts";
import { giveUp, loadWaiting, recordAttempt } from "../../store/receivers/deliveries.ts";
import {
  findWork,
  leaseReceiver,
  lockReceiver,
  type Receiver,
  recordFailure,
  recordSuccess,
  releaseReceiver,
  scheduleRefresh,
} from "../../store/receivers/receivers.ts";
import type { Backend } from "../context.ts";
import type { Message } from "./formats/message.ts";
import type { PostOutcome } from "./post.ts";
import { routeNewEvents } from "./route.ts";
import { batchesFor, FORMATS, send } from "./send.ts";

export type Dependencies = Pick<Backend, "database" | "now" | "cipher" | "settings" | "log" | "serviceUrl">;

/** How long to wait before the receiver's next round. Null: until there is news. */
type Pause = number | null;

const DELIVERIES_AT_ONCE = 200;
// A round starts no request after this, so even with one that times out it ends well within its lease.
const ROUND_MS = 5000;
const LEASE_SECONDS = 30;
const LONGEST_BACKOFF_MS = 300_000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;
const GIVE_UP_AFTER_MS = DAY_MS;

const STATE_AFTER = { accepted: "DELIVERED", rejected: "FAILED", unavailable: "RETRYING" } as const;

export function backoffMs(earlierFailures: number, retryAfterMs: number, random = Math.random()): number {
  const doubled = Math.min(1000 * 2 ** earlierFailures, LONGEST_BACKOFF_MS);
  return Math.ceil(Math.max(doubled * (0.75 + random / 4), Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS)));
}

export function findReceiverWork(backend: Dependencies): Promise<{ id: string; due: boolean }[]> {
  const refreshing = Object.entries(FORMATS).flatMap(([kind, { refreshMs }]) => (refreshMs === null ? [] : kind));
  return findWork(backend.database, refreshing, backend.now());
}

/** Notes how the receiver is doing, and returns the back-off if it needs one. */
async function noteOutcome(backend: Dependencies, receiver: Receiver, outcome: PostOutcome): Promise<Pause> {
  const { database, log } = backend;
  const now = backend.now();
  if (outcome.kind === "accepted") {
    await recordSuccess(database, receiver.id, now);
    receiver.failures = 0;
    return null;
  }
  if (receiver.failures === 0) log.warn({ receiver: receiver.name, problem: outcome.problem }, "a receiver is failing");
  const pause = outcome.kind === "unavailable" ? backoffMs(receiver.failures, outcome.retryAfterMs) : null;
  await recordFailure(database, receiver, outcome.problem, pause === null ? null : now + pause);
  if (pause !== null) await giveUp(database, receiver.id, now - GIVE_UP_AFTER_MS, outcome.problem, now);
  receiver.failures += 1;
  return pause;
}

function messageOf(receiver: Receiver, { event, raisedBy }: Omit<Message, "id">): Message {
  // One event may resolve both its own alert and the one that stood for it.
  const suffix = event.alert?.key.startsWith(FOLDED_KEY_PREFIX) ? `-folded-${event.alert.status.toLowerCase()}` : "";
  // With the time, since a database that is restored from a backup uses event ids again.
  return { id: `${receiver.id}-${event.id}-${event.occurredAt}${suffix}`, event, raisedBy };
}

/** A batch that may yet succeed holds back those behind it, so that a resolution never overtakes its alert. */
async function sendWaiting(backend: Dependencies, receiver: Receiver, stopping: AbortSignal): Promise<Pause> {
  const endAt = performance.now() + ROUND_MS;
  const waiting = await loadWaiting(backend.database, receiver.id, DELIVERIES_AT_ONCE);
  for (const batch of batchesFor(receiver, waiting)) {
    const messages = batch.map(({ notification }) => messageOf(receiver, notification));
    const outcome = await send(backend, receiver, messages, stopping);
    const problem = outcome.kind === "accepted" ? null : outcome.problem;
    await recordAttempt(backend.database, batch, { state: STATE_AFTER[outcome.kind], problem }, backend.now());
    const pause = await noteOutcome(backend, receiver, outcome);
    if (pause !== null) return pause;
    if (performance.now() > endAt) return 0;
  }
  return waiting.length === DELIVERIES_AT_ONCE ? 0 : null;
}

async function refreshAlerts(backend: Dependencies, receiver: Receiver, stopping: AbortSignal): Promise<Pause> {
  const { refreshMs } = FORMATS[receiver.kind];
  if (refreshMs === null || (receiver.refreshAt ?? 0) > backend.now()) return null;
  const open = await loadOpenAlerts(backend.database, receiver.id);
  const messages = [...open.values()].map((event) => messageOf(receiver, { event, raisedBy: null }));
  for (const batch of batchesFor(receiver, messages)) {
    const pause = await noteOutcome(backend, receiver, await send(backend, receiver, batch, stopping));
    if (pause !== null) return pause;
  }
  await scheduleRefresh(backend.database, receiver.id, backend.now() + refreshMs);
  return null;
}

async function runRound(backend: Dependencies, id: string, stopping: AbortSignal): Promise<Pause> {
  const { receiver, behind } = await inTransaction(backend.database, async (tx) => {
    const locked = await lockReceiver(tx, { id });
    return { receiver: locked, behind: locked !== null && (await routeNewEvents(tx, locked, backend.now())) };
  });
  if (!receiver) return null;
  const backingOffMs = (receiver.retryAt ?? 0) - backend.now();
  if (receiver.paused) return behind ? 0 : null;
  if (backingOffMs > 0) return behind ? 0 : Math.ceil(backingOffMs);
  const pause = (await sendWaiting(backend, receiver, stopping)) ?? (await refreshAlerts(backend, receiver, stopping));
  return behind ? 0 : pause;
}

/**
 * One round of a receiver's work. An event is queued in the transaction that moves the receiver past it, and leaves
 * the queue only after the receiver has answered, so a crash at any point can repeat a delivery but not lose one.
 */
export async function serveReceiver(backend: Dependencies, id: string, stopping: AbortSignal): Promise<Pause> {
  const leaseId = randomUUID();
  if (!(await leaseReceiver(backend.database, id, leaseId, LEASE_SECONDS))) return null;
  try {
    return await runRound(backend, id, stopping);
  } catch (error) {
    if (stopping.aborted) return null;
    throw error;
  } finally {
    await releaseReceiver(backend.database, id, leaseId);
  }
}
