const NANOSECONDS: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  µs: 1e3,
  μs: 1e3,
  ms: 1e6,
  s: 1e9,
  m: 60e9,
  h: 3600e9,
};
const PART = /(\d+(?:\.\d*)?|\.\d+)(ns|[uµμm]s|[smh])/gy;
/** Go holds a duration as 64 bits of nanoseconds. */
const MAX_NANOSECONDS = 2 ** 63;

/** Reads Go's form, such as "1h30m0s", into seconds. Null if it is not in that form. */
export function parseDuration(text: string): number | null {
  const unsigned = text.replace(/^[-+]/, "");
  if (unsigned === "0") return 0;
  let nanoseconds = 0;
  let read = 0;
  for (const [part, amount, unit = ""] of unsigned.matchAll(PART)) {
    nanoseconds += Math.round(Number(amount) * (NANOSECONDS[unit] ?? 0));
    read += part.length;
  }
  if (read === 0 || read < unsigned.length || nanoseconds >= MAX_NANOSECONDS) return null;
  // Rounding to microseconds removes the error that floating point adds to long durations.
  const seconds = Math.round(nanoseconds / 1e3) / 1e6;
  return text.startsWith("-") && seconds > 0 ? -seconds : seconds;
}

/** Writes whole seconds in Go's form, with no part that is zero. */
export function formatDuration(seconds: number): string {
  const parts: [number, string][] = [
    [Math.floor(seconds / 3600), "h"],
    [Math.floor(seconds / 60) % 60, "m"],
    [seconds % 60, "s"],
  ];
  return parts.map(([amount, unit]) => (amount > 0 ? `${amount}${unit}` : "")).join("") || "0s";
}
