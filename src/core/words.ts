import type { Instant } from "./model/basics.ts";
import type { Condition } from "./model/facts.ts";

export function timeText(at: Instant): string {
  return new Date(at).toISOString().replace(".000Z", "Z");
}

/** `AWAITING_PROMOTION` as "awaiting promotion". */
export function inWords(constant: string): string {
  return constant.toLowerCase().replaceAll("_", " ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Ends text that came from a cluster or a person, so that another sentence can follow it. */
export function sentence(text: string): string {
  const trimmed = text.trim();
  return ".!?".includes(trimmed.slice(-1)) ? trimmed : `${trimmed}.`;
}

/** Nodes that fail together report the same. */
let lastWorded: { holder: string; condition: Condition; text: string } | null = null;

export function conditionText(holder: "Node" | "Machine", condition: Condition): string {
  if (lastWorded?.holder === holder && sameWords(lastWorded.condition, condition)) return lastWorded.text;
  const { type, status, reason, message } = condition;
  const text = sentence(
    `${holder} condition ${type} is ${status}${reason ? ` (${reason})` : ""}${message ? `: ${message}` : ""}`,
  );
  lastWorded = { holder, condition, text };
  return text;
}

function sameWords(a: Condition, b: Condition): boolean {
  return a.type === b.type && a.status === b.status && a.reason === b.reason && a.message === b.message;
}

/** "a", "a and b", "a, b, c and 2 more". */
export function listed(names: readonly string[], shown = 3): string {
  const parts = names.length > shown ? [...names.slice(0, shown), `${names.length - shown} more`] : names;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}

/** For text that people read: no controls, no marks that reorder a line, and a bounded length. */
export function readable(text: string, maxLength: number): string {
  const characters = Array.from(text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]+/gu, " "));
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : characters.join("");
}
