import { DEFAULT_TAINT } from "../../core/model/policy.ts";
import type { Step, StepOf } from "../../core/steps/index.ts";
import type { InquiryAnswer } from "../../core/model/remediation.ts";
import { need, type Needs, type Permission } from "../needs.ts";
import { groupOf } from "../resource.ts";
import { drain } from "./drain.ts";
import { DISRUPTION_BUDGETS } from "./eviction.ts";
import { WriteFailure } from "./failure.ts";
import type { Performed, StepWrite, Subject, Write } from "./live-machine.ts";
import { cordon, type NodeMark, taint } from "./node-marks.ts";
import { requestForNode } from "./node-requests.ts";
import { PODS } from "./pods.ts";
import { progressOfRequest } from "./requests.ts";

/** Carries out one kind of step. Its traits are in `src/core/steps/`. */
export interface StepWriter<Own extends Step = Step> {
  /** Of the Kubernetes Event that announces it. */
  eventReason: string;
  /** Besides the provider's own. */
  permissions(needs: Needs, requestsSide: Permission["side"]): Permission[];
  /** Idempotent. */
  perform(step: Own, subject: Subject, write: StepWrite): Promise<Performed> | false;
  /** What an undo removes from the Node. */
  marks(step: Own): NodeMark[];
  /** Null unless the step is `polled`. */
  progress: ((step: Step, subject: Subject, write: Omit<Write, "message">) => Promise<InquiryAnswer>) | null;
}

const MARK_NODES = need("nodes", "", "nodes", ["patch"], "the Cordon, Taint and Drain steps");
const TO_DRAIN = [
  need("nodes", "", PODS.plural, ["list"], "the Drain step"),
  need("nodes", "", `${PODS.plural}/eviction`, ["create"], "the Drain step"),
  need(
    "nodes",
    groupOf(DISRUPTION_BUDGETS.apiVersion),
    DISRUPTION_BUDGETS.plural,
    ["list"],
    "naming overlapping disruption budgets in a Drain",
  ),
].map((permission): Permission => ({ ...permission, onlyReviewed: true }));

export const STEP_WRITERS: { [Action in Step["action"]]: StepWriter<StepOf[Action]> } = {
  Cordon: {
    eventReason: "NodeCordoned",
    permissions: () => [MARK_NODES],
    perform: (_, { node }, write) => node.kind === "found" && cordon(node, write),
    marks: () => ["cordon"],
    progress: null,
  },
  Taint: {
    eventReason: "NodeTainted",
    permissions: () => [MARK_NODES],
    perform: (step, { node }, write) => node.kind === "found" && taint(node, step.taint ?? DEFAULT_TAINT, write),
    marks: (step) => [step.taint ?? DEFAULT_TAINT],
    progress: null,
  },
  Drain: {
    eventReason: "NodeDraining",
    permissions: ({ drain: wanted = true }) => (wanted ? [MARK_NODES, ...TO_DRAIN] : []),
    perform: (_, { node }, write) => node.kind === "found" && drain(node, write),
    marks: () => ["cordon"],
    progress: null,
  },
  Template: {
    eventReason: "RemediationRequested",
    permissions: ({ templates = [] }, side) =>
      templates.flatMap(({ group, ...plurals }) => [
        need(side, group, plurals.templates, ["get"], "the Template step"),
        // Only medik8s's remediators expect an earlier step's request to be annotated as timed out.
        need(
          side,
          group,
          plurals.requests,
          side === "nodes" ? ["get", "create", "patch", "delete"] : ["get", "create", "delete"],
          "the Template step",
        ),
      ]),
    perform: ({ templateRef }, { machine, node }, write) =>
      machine?.request?.(templateRef, write) ?? (node.kind === "found" && requestForNode(node, templateRef, write)),
    marks: () => [],
    progress: progressOfRequest,
  },
  Replace: {
    eventReason: "MachineMarkedUnhealthy",
    permissions: () => [],
    perform(_, { machine }, write) {
      if (machine) return machine.replace(write);
      throw new WriteFailure("No Machine manages this Node, so nothing can replace it.", { retryable: false });
    },
    marks: () => [],
    progress: null,
  },
};

export function writerOf(step: Step): StepWriter {
  return STEP_WRITERS[step.action];
}
