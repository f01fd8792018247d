import type { Instant } from "../../core/model/basics.ts";

export type Freshness =
  | { kind: "starting" }
  | { kind: "current" }
  /** `sinceAt` is the last moment at which it was known to be good. */
  | { kind: "lost"; reason: string; sinceAt: Instant; cause?: "management" };

export const STARTING: Freshness = { kind: "starting" };
export const CURRENT: Freshness = { kind: "current" };

export function lost(reason: string, sinceAt: Instant | null = null): Freshness {
  return { kind: "lost", reason, sinceAt: sinceAt ?? Date.now() };
}

/** A view is only as good as its worst part. */
export function worstOf(parts: readonly Freshness[]): Freshness {
  return parts.find(({ kind }) => kind === "lost") ?? parts.find(({ kind }) => kind === "starting") ?? CURRENT;
}

/** When every part had last answered; null if one never has. */
export function oldestContact(contacts: readonly (Instant | null)[]): Instant | null {
  const known = contacts.filter((contact) => contact !== null);
  return known.length === 0 || known.length < contacts.length ? null : Math.min(...known);
}
