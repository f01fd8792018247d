import { findCondition } from "../../core/judge/match.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { Condition, HandOver } from "../../core/model/facts.ts";
import { WITHDRAWN_ANNOTATION } from "../tags.ts";
import {
  type CapiVersion,
  EXTERNALLY_REMEDIATED,
  HEALTH_CHECK_SUCCEEDED,
  OWNER_REMEDIATED,
  REMEDIATE_ANNOTATION,
} from "./names.ts";

// Each tag is inside the mark itself, so the two are written and removed together and a tag cannot outlive its mark.

/** The reason of a `HealthCheckSucceeded=False` of ours. */
export const MARKED_REASON = "MarkedByFleetmedic";
/** Starts the value of a `remediate-machine` annotation of ours. Cluster API ignores the value. */
export const ANNOTATION_TAG = "fleetmedic:";
/** Starts the message of each condition of ours. */
export const MESSAGE_TAG = "Fleetmedic: ";
/** The reason of the `HealthCheckSucceeded=False` that a MachineHealthCheck makes of the annotation, in each form. */
export const ANNOTATION_REASONS: ReadonlySet<string> = new Set([
  "HasRemediateAnnotation",
  "HasRemediateMachineAnnotation",
]);
/** Those of each `HealthCheckSucceeded=False` that a MachineHealthCheck makes, in either form. */
export const CHECK_REASONS: ReadonlySet<string> = new Set([
  ...ANNOTATION_REASONS,
  "UnhealthyNode",
  "UnhealthyMachine",
  "NodeStartupTimeout",
  "NodeDeleted",
  "NodeNotFound",
  "MachineHasFailure",
]);
/** The message of each condition that a check made and we have taken over. */
export const TAKEN_OVER_MESSAGE = `${MESSAGE_TAG}taken over from a MachineHealthCheck that is on standby.`;
export const WAITING_REASON = "WaitingForRemediation";
export const WAITING_MESSAGE = "Waiting for remediation";

const ACTING_REASONS = new Set(["MachineDeleting", "RemediationInProgress"]);
const REFUSING_REASONS = new Set(["CannotBeRemediated", "RemediationFailed"]);
/** Cluster API's own owners read only the conditions of the version that it stores. Others may read either form. */
const BUILT_IN_OWNERS = new Set(["MachineSet", "KubeadmControlPlane"]);

/** A Machine's conditions in the form of each version. */
export type ConditionLists = Record<CapiVersion, readonly Condition[]>;

export interface Marks {
  annotation: "ours" | "theirs" | null;
  /** Who set `HealthCheckSucceeded=False`. One that a MachineHealthCheck made of our annotation counts as ours. */
  verdict: "ours" | "theirs" | null;
  /** Who set `ExternallyRemediated=False`. */
  external: "ours" | "theirs" | null;
}

export function marksOf(annotations: Labels, lists: ConditionLists): Marks {
  const value = annotations[REMEDIATE_ANNOTATION];
  const annotation = value === undefined ? null : whose(value.startsWith(ANNOTATION_TAG));
  // A check that read the Machine just before our annotation was removed still passes it on.
  const weAnnotated = annotation === null ? WITHDRAWN_ANNOTATION in annotations : annotation === "ours";
  const isOurs = ({ reason }: Condition): boolean =>
    reason === MARKED_REASON || (weAnnotated && ANNOTATION_REASONS.has(reason));
  const verdicts = falseConditions(lists, HEALTH_CHECK_SUCCEEDED);
  const [external] = falseConditions(lists, EXTERNALLY_REMEDIATED);
  return {
    annotation,
    verdict: verdicts.length > 0 ? whose(verdicts.some(isOurs)) : null,
    external: external ? whose(external.message.startsWith(MESSAGE_TAG)) : null,
  };
}

export interface HandOverEvidence {
  marks: Marks;
  version: CapiVersion;
  lists: ConditionLists;
  deleting: boolean;
  ownerKind: string | null;
}

export function handOverOf(evidence: HandOverEvidence): HandOver | null {
  const { marks, lists, deleting } = evidence;
  if (marks.annotation === null && marks.verdict === null && marks.external !== "ours") return null;
  const ours = Object.values(marks).includes("ours");
  const handed = [lists.v1beta2, lists.v1beta1].filter((list) => isHandedToOwner(list, deleting));
  const external = marks.verdict || marks.external === "ours" ? falseConditions(lists, EXTERNALLY_REMEDIATED) : [];
  if (handed.length === 0 && external.length === 0 && marks.annotation === null) return null;

  if (deleting) {
    const deletion = findCondition([...lists.v1beta2, ...lists.v1beta1], "Deleting");
    const words = deletion?.status === "True" ? deletion : falseConditions(lists, "DrainingSucceeded")[0];
    return { ours, progress: "acting", ...wordsOf(words, "MachineDeleting", "The Machine is being deleted.") };
  }
  const { ownerWillAct, ...standing } =
    handed.length > 0 ? withOwner(evidence, handed) : beforeOwner(evidence, external[0]);
  if (falseConditions(lists, HEALTH_CHECK_SUCCEEDED).some(({ message }) => message === TAKEN_OVER_MESSAGE))
    return { ours, ...standing, takenOver: external.length > 0 ? "request" : "owner" };
  return ours ? { ours, ...standing } : { ours, ...standing, needsCheck: !ownerWillAct };
}

type OwnerStatus = Pick<HandOver, "progress" | "reason" | "message"> & { ownerWillAct: boolean };

function isHandedToOwner(list: readonly Condition[], deleting: boolean): boolean {
  const owner = findCondition(list, OWNER_REMEDIATED);
  if (owner === undefined || findCondition(list, HEALTH_CHECK_SUCCEEDED)?.status !== "False") return false;
  return owner.status === "False" || deleting;
}

function beforeOwner({ marks, lists }: HandOverEvidence, external: Condition | undefined): OwnerStatus {
  // Beside a running check we set no verdict, so a remediator that gives up does not reach the owner.
  if (marks.external === "ours" && marks.annotation === null && falseConditions(lists, OWNER_REMEDIATED).length > 0) {
    const message = "Its owner will not replace it, since no MachineHealthCheck finds it unhealthy.";
    return { progress: "refused", reason: WAITING_REASON, message, ownerWillAct: false };
  }
  const waitingFor = external ? "the remediation controller" : "the MachineHealthCheck to hand the Machine over";
  const theirWords = marks.external === "theirs" ? external : undefined;
  const words = wordsOf(theirWords, WAITING_REASON, `Waiting for ${waitingFor}.`);
  return { progress: "waiting", ...words, ownerWillAct: false };
}

function withOwner({ lists, version, ownerKind }: HandOverEvidence, handed: (readonly Condition[])[]): OwnerStatus {
  const words = wordsOf(mostInformative(falseConditions(lists, OWNER_REMEDIATED)), WAITING_REASON, WAITING_MESSAGE);
  if (ACTING_REASONS.has(words.reason)) return { progress: "acting", ...words, ownerWillAct: true };
  if (REFUSING_REASONS.has(words.reason)) return { progress: "refused", ...words, ownerWillAct: true };
  if (ownerKind === "MachinePool") {
    const message = "The Machine is marked, but a MachinePool does not replace marked Machines.";
    return { progress: "refused", reason: words.reason, message, ownerWillAct: false };
  }
  // Metal3's remediator gives up in this way.
  if (BUILT_IN_OWNERS.has(ownerKind ?? "") && !handed.includes(lists[version])) {
    const message = `It is handed to its owner only in another API version's conditions, which a ${ownerKind} ignores.`;
    return { progress: "refused", reason: words.reason, message, ownerWillAct: false };
  }
  return { progress: "waiting", ...words, ownerWillAct: true };
}

/** An owner may answer in only one of the lists, while the other still holds the words of the hand-over. */
function mostInformative(answers: Condition[]): Condition | undefined {
  return (
    answers.find(({ reason }) => ACTING_REASONS.has(reason)) ??
    answers.find(({ reason }) => reason !== WAITING_REASON) ??
    answers.find(({ message }) => message !== "" && message !== WAITING_MESSAGE) ??
    answers[0]
  );
}

function wordsOf(from: Condition | undefined, reason: string, message: string): { reason: string; message: string } {
  return { reason: from?.reason || reason, message: from?.message || message };
}

/** The one in v1beta2's form first. */
function falseConditions({ v1beta2, v1beta1 }: ConditionLists, type: string): Condition[] {
  return [findCondition(v1beta2, type), findCondition(v1beta1, type)].flatMap((found) =>
    found?.status === "False" ? found : [],
  );
}

function whose(ours: boolean): "ours" | "theirs" {
  return ours ? "ours" : "theirs";
}
