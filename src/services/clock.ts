import type { Logger } from "pino";
import type { Instant } from "../core/model/basics.ts";
import type { ServerClock } from "../kube/server-clock.ts";

export interface Clock {
  /** Never goes back. */
  now: () => Instant;
  /** Why `now` cannot be trusted; null if it can. */
  problem: () => string | null;
  align(): Promise<void>;
}

/** Far more than synchronised clocks differ by, and a small part of the usual timeout of five minutes. */
const CLOCK_TOLERANCE_MS = 60_000;

const ALTERED_TIMES =
  "Fleetmedic's clock is implausible: times do not come back from Postgres as they were sent. A pooler is probably " +
  "losing the session's TimeZone or DateStyle. Set them to UTC and ISO for the role, or use session mode.";

/** In whole minutes, so that a message stays the same from one reading to the next. */
function minutes(spanMs: number): string {
  return `about ${Math.round(Math.abs(spanMs) / 60_000)} min`;
}

/**
 * A clock that runs on the monotonic timer and is moved only when the reference proves it wrong. It does not follow a
 * jump that this host's clock contradicts, which would end every timeout at once.
 */
export function createClock(
  readReference: () => Promise<Instant>,
  keepsTimes: (instant: Instant) => Promise<boolean> = () => Promise.resolve(true),
): Clock {
  let offset = Date.now() - performance.now();
  let latest = 0;
  /** How far the reference was ahead of this host's clock when it was last followed. */
  let hostSkew: number | null = null;
  let doubt: string | null = null;
  return {
    now: (): Instant => {
      latest = Math.max(latest, Math.floor(performance.now() + offset));
      return latest;
    },
    problem(): string | null {
      if (doubt !== null || latest - (performance.now() + offset) <= CLOCK_TOLERANCE_MS) return doubt;
      const until = new Date(latest).toISOString();
      return `Fleetmedic's clock is implausible: Postgres's clock went back, so ours stands at ${until}. Restart Fleetmedic.`;
    },
    async align(): Promise<void> {
      const sent = performance.now();
      const reference = await readReference();
      // The reference was read at some moment between the two readings of ours.
      const aligned = Math.min(Math.max(offset, reference - performance.now()), reference + 1 - sent);
      const jump = aligned - offset;
      const skew = aligned + performance.now() - Date.now();
      // A host that wakes from sleep jumps along with the reference, and a reference that is put right meets the host.
      const confirmed = hostSkew === null || [jump, skew, skew - hostSkew].some(isTolerable);
      if (!confirmed) {
        doubt =
          `Fleetmedic's clock is implausible: Postgres's clock has jumped ${minutes(jump)} ` +
          `${jump > 0 ? "ahead" : "back"}, and this host's has not. Put it right, or restart Fleetmedic if it is right.`;
        return;
      }
      [offset, hostSkew] = [aligned, skew];
      doubt = (await keepsTimes(reference)) ? null : ALTERED_TIMES;
    },
  };
}

function isTolerable(spanMs: number): boolean {
  return Math.abs(spanMs) <= CLOCK_TOLERANCE_MS;
}

/** A cluster's timestamps are compared with our clock, so the two must agree, whichever is wrong. */
export function disagreementWith(server: ServerClock | null, now: Instant): string | null {
  if (server === null) return null;
  const offset = now - performance.now();
  const lead = offset - Math.min(Math.max(offset, server.leastOffset), server.mostOffset);
  if (isTolerable(lead)) return null;
  return (
    `Fleetmedic's clock, which is Postgres's, is ${minutes(lead)} ${lead > 0 ? "ahead of" : "behind"} the API ` +
    "server's, which is implausible. Put the wrong one right."
  );
}

/** Returns a function that logs a problem when it begins or changes, and when it ends. */
export function clockProblemLogger(log: Pick<Logger, "error" | "info">): (problem: string | null) => void {
  let logged: string | null = null;
  return (problem) => {
    if (problem === logged) return;
    logged = problem;
    if (problem === null) log.info("the clock is plausible again");
    else log.error(`${problem} Meanwhile nothing is judged or repaired by it.`);
  };
}
