import type { Remediation } from "../model/remediation.ts";
import type { Hold } from "../model/verdict.ts";

type NamedHold = Pick<Hold, "code" | "subject" | "message">;

/** Tells a hold from a later one of the same code. */
export function holdKey({ code, subject, message }: NamedHold): string {
  return `${code}/${subject ?? message}`;
}

/** A bare code stands for whatever holds have that code when the repair is first judged. */
export function overriddenBy(repair: Remediation | undefined): readonly string[] {
  return repair?.memory?.overridden ?? repair?.overrides ?? [];
}

export function isOverridden(hold: NamedHold, overridden: readonly string[]): boolean {
  return overridden.includes(hold.code) || overridden.includes(holdKey(hold));
}
