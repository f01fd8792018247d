import { createHash } from "node:crypto";
import type { FleetEvent } from "../core/model/event.ts";
import { appendAudit, type NewAuditEntry } from "../store/audit.ts";
import { type Db, inTransaction } from "../store/database.ts";
import { appendEvents, fleetEvent } from "../store/event-log.ts";
import {
  claimKey,
  type EarlierRequest,
  findEarlierRequest,
  type KeyedRequest,
  keepResult,
} from "../store/idempotency.ts";
import { bumpRevision, type RevisionTopic } from "../store/revisions.ts";
import type { Caller, ChangeContext, ReadContext } from "./caller.ts";
import { refusal } from "./errors.ts";
import { requireText } from "./inputs.ts";

export interface ChangeOptions {
  dryRun?: boolean | null;
  idempotencyKey?: string | null;
}

type Topic = Parameters<ChangeContext["broker"]["wakeups"]["send"]>[0];

/** What a change brings about besides its own rows. All of it happens only if the change commits. */
export interface Effects {
  /** The name of the caller who makes the change. */
  readonly actor: string;
  readonly now: ChangeContext["now"];
  audit(entry: Omit<NewAuditEntry, "at" | "actor" | "action">): void;
  /** Also wakes the workers. */
  bump(revision: RevisionTopic): void;
  /** It occurs now, unless it says otherwise. */
  emit(event: Pick<FleetEvent, "type" | "message"> & Partial<FleetEvent>): void;
  wake(topic: Topic): void;
}

class DryRunEnded extends Error {
  constructor(readonly result: unknown) {
    super("A dry run rolls back.");
  }
}

/**
 * Makes a person's change in one transaction. A dry run does the same work and rolls back. A repeat of an
 * idempotency key gets the first result again, which must therefore be plain JSON.
 */
export async function change<Result>(
  context: ChangeContext,
  action: string,
  input: object & ChangeOptions,
  work: (tx: Db, effects: Effects) => Promise<Result>,
): Promise<Result> {
  const keyed = keyedRequest(context.caller, action, input);
  const pending = new PendingEffects(context, action);
  try {
    const committed = await inTransaction(context.database, async (tx) => {
      const earlier = keyed && (await claimKey(tx, keyed));
      if (earlier) return resultOf(earlier, keyed) as Result;
      const result = await work(tx, pending);
      if (input.dryRun) throw new DryRunEnded(result);
      if (keyed) await keepResult(tx, keyed, result);
      await pending.write(tx);
      return result;
    });
    pending.announce();
    return committed;
  } catch (error) {
    if (error instanceof DryRunEnded) return error.result as Result;
    throw error;
  }
}

/** For a change with checks ahead of its transaction, which a repeat must not face again. Null for a first request. */
export async function earlierResult<Result>(
  context: ReadContext,
  action: string,
  input: object & ChangeOptions,
): Promise<Result | null> {
  const keyed = keyedRequest(context.caller, action, input);
  const earlier = keyed && (await findEarlierRequest(context.database, keyed));
  return earlier ? (resultOf(earlier, keyed) as Result) : null;
}

function keyedRequest(caller: Caller, action: string, input: ChangeOptions): KeyedRequest | null {
  const { dryRun, idempotencyKey, ...request } = input;
  if (dryRun || idempotencyKey === null || idempotencyKey === undefined) return null;
  // The grants count, so that a name that is given narrower ones cannot fetch what it once was told.
  const identity = JSON.stringify([action, request, caller.grants]);
  return {
    actor: caller.name,
    key: requireText(idempotencyKey, "idempotencyKey", 200),
    requestHash: createHash("sha256").update(identity).digest("hex"),
  };
}

function resultOf(earlier: EarlierRequest, request: KeyedRequest): unknown {
  if (earlier.requestHash === request.requestHash) return earlier.result;
  throw refusal("IDEMPOTENCY_KEY_REUSED", "idempotencyKey", "This key was already used for a different request.");
}

class PendingEffects implements Effects {
  readonly actor: string;
  readonly now: Effects["now"];
  private readonly entries: NewAuditEntry[] = [];
  private readonly revisions = new Set<RevisionTopic>();
  private readonly events: FleetEvent[] = [];
  private readonly topics = new Set<Topic>();

  constructor(
    private readonly context: ChangeContext,
    private readonly action: string,
  ) {
    this.actor = context.caller.name;
    this.now = context.now;
  }

  audit(entry: Parameters<Effects["audit"]>[0]): void {
    this.entries.push({ ...entry, at: this.now(), actor: this.actor, action: this.action });
  }

  bump(revision: RevisionTopic): void {
    this.revisions.add(revision);
    this.wake("workers");
  }

  emit(event: Parameters<Effects["emit"]>[0]): void {
    this.events.push(fleetEvent({ occurredAt: this.now(), ...event }));
    this.wake("events");
  }

  wake(topic: Topic): void {
    this.topics.add(topic);
  }

  /** Every transaction takes these locks in the same order, the event log's last, so none can deadlock on them. */
  async write(tx: Db): Promise<void> {
    await appendAudit(tx, this.entries);
    for (const revision of [...this.revisions].sort()) await bumpRevision(tx, revision);
    await appendEvents(tx, this.events);
  }

  announce(): void {
    for (const topic of this.topics) this.context.broker.wakeups.send(topic);
  }
}
