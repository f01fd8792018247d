import { findCondition } from "../../core/judge/match.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { Condition, HandOver } from "../../core/model/facts.ts";
import { EXTERNALLY_REMEDIATED, HEALTH_CHECK_SUCCEEDED, OWNER_REMEDIATED, REMEDIATE_ANNOTATION } from "./names.ts";

// Each tag is inside the mark itself, so the two are written and removed together and a tag cannot outlive its mark.

/** The reason of a `HealthCheckSucceeded=False` of ours. */
export const MARKED_REASON = "MarkedByFleetmedic";
/** Starts the value of a `remediate-machine` annotation of ours. Cluster API ignores the value. */
export const ANNOTATION_TAG = "fleetmedic:";
/** Starts the message of each condition of ours. */
export const MESSAGE_TAG = "Fleetmedic: ";

const ACTING_REASONS = new Set(["MachineDeleting", "RemediationInProgress"]);
const REFUSING_REASONS = new Set(["CannotBeRemediated", "RemediationFailed"]);

export interface Marks {
  annotation: "ours" | "theirs" | null;
  /** Who set `HealthCheckSucceeded=False`. */
  verdict: "ours" | "theirs" | null;
  /** Who set `ExternallyRemediated=False`. */
  external: "ours" | "theirs" | null;
}

export function marksOf(annotations: Labels, conditions: readonly Condition[]): Marks {
  const annotation = annotations[REMEDIATE_ANNOTATION];
  const verdict = falseCondition(conditions, HEALTH_CHECK_SUCCEEDED);
  const external = falseCondition(conditions, EXTERNALLY_REMEDIATED);
  return {
    annotation: annotation === undefined ? null : whose(annotation.startsWith(ANNOTATION_TAG)),
    verdict: verdict ? whose(verdict.reason === MARKED_REASON) : null,
    external: external ? whose(external.message.startsWith(MESSAGE_TAG)) : null,
  };
}

export interface HandOverEvidence {
  marks: Marks;
  conditions: readonly Condition[];
  /** v1beta1's `status.v1beta2.conditions`: the only place where a MachineSet of that version gives a refusal. */
  newerConditions: readonly Condition[];
  deleting: boolean;
  ownerKind: string | null;
}

export function handOverOf(evidence: HandOverEvidence): HandOver | null {
  const { marks, conditions, newerConditions } = evidence;
  const ours = Object.values(marks).includes("ours");
  const owner = marks.verdict ? findCondition(conditions, OWNER_REMEDIATED) : undefined;
  const handedToOwner = owner !== undefined && (owner.status === "False" || evidence.deleting);
  const external =
    marks.verdict || marks.external === "ours" ? falseCondition(conditions, EXTERNALLY_REMEDIATED) : null;
  if (!handedToOwner && !external && marks.annotation === null) return null;

  if (evidence.deleting) {
    const deletion = findCondition([...conditions, ...newerConditions], "Deleting");
    const words = deletion?.status === "True" ? deletion : falseCondition(conditions, "DrainingSucceeded");
    return { ours, progress: "acting", ...wordsOf(words, "MachineDeleting", "The Machine is being deleted.") };
  }
  if (handedToOwner) {
    const newer = falseCondition(newerConditions, OWNER_REMEDIATED);
    return ownerProgress(ours, newer && !ACTING_REASONS.has(owner.reason) ? newer : owner, evidence.ownerKind);
  }
  const waitingFor = external ? "the remediation controller" : "the MachineHealthCheck to hand the Machine over";
  const words = external && marks.external === "theirs" ? external : undefined;
  return { ours, progress: "waiting", ...wordsOf(words, "WaitingForRemediation", `Waiting for ${waitingFor}.`) };
}

function ownerProgress(ours: boolean, owner: Condition, ownerKind: string | null): HandOver {
  const words = wordsOf(owner, "WaitingForRemediation", "Waiting for remediation");
  if (ACTING_REASONS.has(owner.reason)) return { ours, progress: "acting", ...words };
  if (REFUSING_REASONS.has(owner.reason)) return { ours, progress: "refused", ...words };
  if (ownerKind === "MachinePool") {
    const message = "The Machine is marked, but a MachinePool does not replace marked Machines.";
    return { ours, progress: "refused", reason: words.reason, message };
  }
  return { ours, progress: "waiting", ...words };
}

function wordsOf(from: Condition | undefined, reason: string, message: string): { reason: string; message: string } {
  return { reason: from?.reason || reason, message: from?.message || message };
}

function falseCondition(conditions: readonly Condition[], type: string): Condition | undefined {
  const found = findCondition(conditions, type);
  return found?.status === "False" ? found : undefined;
}

function whose(ours: boolean): "ours" | "theirs" {
  return ours ? "ours" : "theirs";
}
