/** Where a server's clock stands: between these offsets from `performance.now()`. */
export interface ServerClock {
  leastOffset: number;
  mostOffset: number;
}

/** A `Date` header is cut to whole seconds, and was written at some moment since the request was sent. */
export function serverClockOf(date: string | undefined, sentAt: number): ServerClock | null {
  const time = Date.parse(date ?? "");
  return Number.isNaN(time) ? null : { leastOffset: time - performance.now(), mostOffset: time + 1000 - sentAt };
}
