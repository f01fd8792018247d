import { request } from "./client.ts";
import { serviceNow, syncClock } from "./clock.ts";
import { Caller, Changes, type ChangesSubscription, type EventType, LogEnd } from "./generated/operations.ts";
import { Signal } from "./signal.ts";
import { stream } from "./socket.ts";

export type Link = { kind: "connecting" | "live" } | { kind: "reconnecting"; sinceAt: number };

const MAX_RETRY_MS = 8000;

export const link = new Signal<Link>({ kind: "connecting" });

/** The latest cause for reading again. `ANYTHING` follows a reconnection, and `OWN` a change that this page made. */
export const change = new Signal<EventType | "ANYTHING" | "OWN">("ANYTHING");

function goLive(): void {
  link.set({ kind: "live" });
  change.set("ANYTHING");
}

/** Follows the event log until `signal` aborts, going on from the last cursor after each break. */
export async function followChanges(signal: AbortSignal): Promise<void> {
  let after: string | null = null;
  link.set({ kind: "connecting" });
  for (let failures = 0; !signal.aborted; failures++) {
    const triedAt = performance.now();
    try {
      // Over HTTP first, which is what tells a revoked token from a lost service.
      syncClock((await request(Caller, {}, signal)).viewer.now);
      after ??= (await request(LogEnd, {}, signal)).eventCursor;
      await stream<ChangesSubscription>(
        { query: Changes.text, variables: { after }, signal, onConnected: goLive },
        ({ data }) => {
          // An error means that the cursor has expired or is far behind. Reading afresh is then the quicker way.
          after = data?.events.cursor ?? null;
          change.set(data?.events.type ?? "ANYTHING");
        },
      );
    } catch (error) {
      console.debug("Live updates broke off.", error);
    }
    if (signal.aborted) return;
    if (link.get().kind !== "reconnecting") link.set({ kind: "reconnecting", sinceAt: serviceNow() });
    // Only an attempt that lasted counts as a success, so a refused subscription backs off too.
    if (performance.now() - triedAt > MAX_RETRY_MS) failures = 0;
    const pause = Math.min(500 * 2 ** failures, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
