/** Each restart of a worker leaves a gap this short in every one of its clusters, so such gaps are shown together. */
export const BRIEF_GAP_MS = 60_000;

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** A duration's two largest units, such as `["4m", "12s"]`. */
export function durationParts(seconds: number): string[] {
  const total = Math.round(Math.abs(seconds));
  const largest = UNITS.findIndex(([, size]) => total >= size);
  if (largest === -1) return ["0s"];
  let left = total;
  return UNITS.slice(largest, largest + 2).flatMap(([unit, size]) => {
    const amount = Math.floor(left / size);
    left %= size;
    return amount > 0 ? `${amount}${unit}` : [];
  });
}

/** The state of a rollout's wave or cluster. Nothing waits for a rollout that has ended. */
export function stageState(state: string, rolloutEndedAt: string | null): string {
  return state === "WAITING" && rolloutEndedAt ? "NOT_REACHED" : state;
}

interface Track {
  kind: string;
  name: string;
  spans: readonly { startAt: string }[];
}

export function trackTitle({ kind, name }: Track): string {
  if (kind === "NODE_CONDITION") return `Node ${name}`;
  if (kind === "ALERT") return `Alert ${name}`;
  return kind === "MACHINE_CONDITION" ? `Machine ${name}` : name;
}

/** A condition that appeared later than its object's others, as a hand-over's do, counts as changed. */
export function isUnchangedCondition({ kind, spans: [only, second] }: Track, tracks: readonly Track[]): boolean {
  if (!kind.endsWith("_CONDITION") || !only || second) return false;
  return !tracks.some((other) => other.kind === kind && other.spans.some(({ startAt }) => startAt < only.startAt));
}
