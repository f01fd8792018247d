import { type EventFilter, type LogBounds, type LoggedEvent, readEvents } from "../../store/event-reads.ts";
import type { Scope } from "../../store/scope.ts";
import { requireRole, type ReadContext } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { eventCursor, positionOf, requireResumable } from "./cursor.ts";
import type { EventFeed } from "./feed.ts";
import { matchesEvent } from "./match.ts";

export type FeedContext = ReadContext & Pick<Backend, "settings"> & { feed: EventFeed };

export interface Following {
  /** Absent: start now. */
  after?: string | null;
  filter?: EventFilter;
  where?: (event: LoggedEvent) => boolean;
}

const REPLAY_SIZE = 500;

/** The starting point is fixed when this resolves. From there each matching event comes once, in the log's order. */
export async function followEvents(
  context: FeedContext,
  following: Following,
): Promise<AsyncIterableIterator<LoggedEvent>> {
  const scope = requireRole(context.caller, "VIEWER");
  const { after = null } = following;
  const resumeAt = after === null ? null : positionOf(after);
  const bounds = await context.feed.readBounds();
  const position = resumeAt ?? bounds.head;
  requireResumable(position, bounds);
  return new Subscriber(context, scope, following, position, bounds);
}

/**
 * One position moves through Postgres and then through the feed, so there is no seam at which to lose an event.
 * Not a generator, which could not be ended while it waits.
 */
class Subscriber implements AsyncIterableIterator<LoggedEvent> {
  private replayed: LoggedEvent[] = [];
  private ended = false;
  private wake: (() => void) | null = null;
  private readonly leave: () => void;
  /** The closest that it has been to the log's end. A long replay is not slowness; losing ground is. */
  private leastLag: number;

  constructor(
    private readonly context: FeedContext,
    private readonly scope: Scope,
    private readonly following: Following,
    private position: number,
    private readonly joinedAt: LogBounds,
  ) {
    this.leastLag = joinedAt.head - position;
    this.leave = context.feed.join(joinedAt, () => this.wake?.());
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<LoggedEvent, undefined>> {
    try {
      this.requirePace();
      while (!this.ended) {
        const event = this.take();
        if (!event) await this.refill();
        else if (this.following.where?.(event) ?? true) return { done: false, value: event };
      }
      return { done: true, value: undefined };
    } catch (error) {
      await this.return();
      throw error;
    }
  }

  async return(): Promise<IteratorResult<LoggedEvent, undefined>> {
    this.ended = true;
    this.leave();
    this.wake?.();
    return { done: true, value: undefined };
  }

  private take(): LoggedEvent | undefined {
    const { feed } = this.context;
    const replayed = this.replayed.shift();
    if (replayed) {
      this.position = replayed.id;
      return replayed;
    }
    if (this.position < feed.floor) return undefined;
    for (let event = feed.eventAfter(this.position); event; event = feed.eventAfter(this.position)) {
      this.position = event.id;
      if (matchesEvent(event, this.scope, this.following.filter ?? {})) return event;
    }
    return undefined;
  }

  private async refill(): Promise<void> {
    const { feed, database } = this.context;
    if (this.position >= feed.floor) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      return;
    }
    const range = { after: this.position, through: feed.head, limit: REPLAY_SIZE };
    const events = await readEvents(database, { ...range, scope: this.scope, filter: this.following.filter });
    // Checked after the read, since retention may have run just before it.
    requireResumable(this.position, await feed.readBounds());
    this.replayed = events;
    if (events.length === 0) this.position = range.through;
  }

  private requirePace(): void {
    const lag = Math.max(this.context.feed.head, this.joinedAt.head) - this.position;
    this.leastLag = Math.min(this.leastLag, lag);
    if (this.ended || lag - this.leastLag <= this.context.settings.limits.subscriberLag) return;
    throw new RequestError(
      "SUBSCRIBER_TOO_SLOW",
      `This subscriber fell ${lag} events behind and was dropped. Nothing is lost: subscribe again with this error's cursor as "after".`,
      { cursor: eventCursor(this.position) },
    );
  }
}
