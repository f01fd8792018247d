import { type LogBounds, type LoggedEvent, readEvents, readLogBounds } from "../../store/event-reads.ts";
import type { Backend } from "../context.ts";
import { type Repeater, repeat } from "../repeat.ts";

/** Wake-ups are best effort, so this bounds the delay while Redis is down. */
const POLL_MS = 500;
const READ_SIZE = 1000;
const KEPT_EVENTS = 5000;
/** Read at once, so that subscribers who all resume after a restart need no replay each. */
const PRELOADED_EVENTS = 500;

/**
 * The one reader of the log's end in this process. It keeps the latest events, and subscribers take them from it at
 * their own pace, so a subscriber costs neither a query nor a queue. It reads only while somebody listens.
 */
export class EventFeed {
  /** Every event after `floor` and up to `head`. Ids have no gaps, so an id gives an event's place. */
  private recent: LoggedEvent[] = [];
  private last = 0;
  private readonly listeners = new Set<() => void>();
  private readonly reading: Repeater;
  private boundsUnderWay: Promise<unknown> = Promise.resolve();
  private nextBounds: Promise<LogBounds> | null = null;

  constructor(private readonly backend: Pick<Backend, "database" | "broker" | "log">) {
    const options = { name: "reading the event log", everyMs: POLL_MS, log: backend.log };
    this.reading = repeat({ ...options, wakeOn: [backend.broker.wakeups, "events"] }, () => this.read());
  }

  get head(): number {
    return this.last;
  }

  get floor(): number {
    return this.last - this.recent.length;
  }

  /** The event that follows `position`, which must not be below `floor`. */
  eventAfter(position: number): LoggedEvent | undefined {
    return this.recent[position - this.floor];
  }

  /** The log's bounds at some moment after this call. Those who ask while a read is under way share the next one. */
  readBounds(): Promise<LogBounds> {
    this.nextBounds ??= this.boundsUnderWay.then(() => {
      const reading = readLogBounds(this.backend.database);
      this.nextBounds = null;
      this.boundsUnderWay = reading.catch(() => null);
      return reading;
    });
    return this.nextBounds;
  }

  /** Takes bounds that have just been read. Returns the way to leave. */
  join({ head, expiredThrough }: LogBounds, onEvents: () => void): () => void {
    if (this.listeners.size === 0) this.restartAt(Math.max(expiredThrough, head - PRELOADED_EVENTS));
    this.listeners.add(onEvents);
    void this.reading.soon();
    return () => this.listeners.delete(onEvents);
  }

  async stop(): Promise<void> {
    this.listeners.clear();
    await this.reading.stop();
  }

  private restartAt(position: number): void {
    this.recent = [];
    this.last = position;
  }

  private async read(): Promise<void> {
    while (this.listeners.size > 0) {
      const after = this.last;
      const events = await readEvents(this.backend.database, { after, limit: READ_SIZE });
      if (after !== this.last) continue;
      if (events.length > 0) this.publish(events);
      if (events.length < READ_SIZE) return;
    }
  }

  private publish(events: LoggedEvent[]): void {
    for (const event of events) {
      // Only retention makes a gap. Subscribers before it go to Postgres, and learn there that they have expired.
      if (event.id !== this.last + 1) this.restartAt(event.id - 1);
      this.recent.push(event);
      this.last = event.id;
    }
    if (this.recent.length > KEPT_EVENTS + READ_SIZE) this.recent = this.recent.slice(-KEPT_EVENTS);
    for (const listener of this.listeners) listener();
  }
}
