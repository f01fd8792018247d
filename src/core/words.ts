import type { Instant } from "./model/basics.ts";
import type { Condition } from "./model/facts.ts";
import type { Step } from "./model/policy.ts";

export function timeText(at: Instant): string {
  return new Date(at).toISOString().replace(".000Z", "Z");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Ends text that came from a cluster or a person, so that another sentence can follow it. */
export function sentence(text: string): string {
  const trimmed = text.trim();
  return ".!?".includes(trimmed.slice(-1)) ? trimmed : `${trimmed}.`;
}

export function conditionText(holder: "Node" | "Machine", { type, status, reason, message }: Condition): string {
  return sentence(
    `${holder} condition ${type} is ${status}${reason ? ` (${reason})` : ""}${message ? `: ${message}` : ""}`,
  );
}

export function stepText(step: Step): string {
  return step.action === "Template" ? `Template ${step.templateRef.kind}/${step.templateRef.name}` : step.action;
}

/** "a", "a and b", "a, b, c and 2 more". */
export function listed(names: readonly string[], shown = 3): string {
  const parts = names.length > shown ? [...names.slice(0, shown), `${names.length - shown} more`] : names;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}
