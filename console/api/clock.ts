import { Signal, useSignal } from "./signal.ts";

let offsetMs = 0;
const tick = new Signal(0);
setInterval(() => tick.set(tick.get() + 1), 1000);

/** Deadlines run on the service's clock, which this computer's may not match. */
export function syncClock(serviceTime: string): void {
  offsetMs = Date.parse(serviceTime) - Date.now();
}

export function serviceNow(): number {
  return Date.now() + offsetMs;
}

export function secondsAgo(seconds: number): string {
  return new Date(serviceNow() - seconds * 1000).toISOString();
}

/** Renders the component again every second. */
export function useNow(): number {
  useSignal(tick);
  return serviceNow();
}
