import { DEFAULT_TAINT, type Step } from "../../core/model/policy.ts";
import type { WriteOrder, WriteResult } from "../../core/model/remediation.ts";
import { templatesOf } from "../../core/steps/index.ts";
import { abortedError } from "../../kube/errors.ts";
import { NODES } from "../resource.ts";
import { type EventText, recordEvent } from "./events.ts";
import { failureResult, WriteFailure } from "./failure.ts";
import { forestall } from "./forestall.ts";
import { type LiveMachine, type NodeReading, type Write } from "./live-machine.ts";
import { machineRequestPlaces } from "./machine-requests.ts";
import { otherLeaseHolder } from "./node-lease.ts";
import { cordon, taint, unmark } from "./node-marks.ts";
import { deleteNodeRequests, nodeRequestPlaces, requestForNode } from "./node-requests.ts";
import { type RequestPlace, stopRequest } from "./templates.ts";

/** What a live read found. A Node that stands in has no `machine`; with neither, the subject is gone. */
export interface Subject {
  machine: LiveMachine | null;
  node: NodeReading;
}

type Undo = Extract<WriteOrder, { kind: "undo" }>;

const DONE: WriteResult = { kind: "done" };

const EVENT_REASONS: Record<Step["action"], string> = {
  Cordon: "NodeCordoned",
  Taint: "NodeTainted",
  Template: "RemediationRequested",
  Replace: "MachineMarkedUnhealthy",
};

/** Never throws. `obstacle` says why the view is not good enough to repair on; it does not stop an undo. */
export async function carryOut(
  order: WriteOrder,
  subject: Subject,
  obstacle: string | null,
  signal: AbortSignal,
): Promise<WriteResult> {
  const write = { remediationId: order.remediationId, message: order.message, signal };
  try {
    if (signal.aborted) throw abortedError();
    if (order.kind === "undo") return await undo(order, subject, write);
    if (obstacle !== null) throw new WriteFailure(obstacle, { retryable: true });
    const { machine, node } = subject;
    if (node.kind === "found" && !order.despiteLease) {
      const holder = await otherLeaseHolder(node, signal);
      if (holder !== null) return { kind: "leased", holder };
    }
    const needsNode = order.step.action === "Template" && machine !== null && !machine.request;
    if (needsNode && node.kind === "absent" && !isLeaving(subject)) return { kind: "noNode" };
    if (await perform(order.step, order.earlierSteps, subject, write)) {
      announce(subject, { type: "Warning", reason: EVENT_REASONS[order.step.action], message: order.message });
    }
    return DONE;
  } catch (error) {
    return failureResult(error);
  }
}

async function perform(step: Step, earlierSteps: Step[], { machine, node }: Subject, write: Write): Promise<boolean> {
  if (node.kind === "unread") throw new WriteFailure(node.reason, { retryable: true });
  if (isLeaving({ machine, node })) return false;
  const problem = machine?.entry.problem ?? (node.kind === "found" ? node.read.value.problem : null);
  if (problem) {
    throw new WriteFailure(`${problem.kind} ${problem.name} is malformed: ${problem.message}`, { retryable: true });
  }
  await stopEarlierRequests(step, earlierSteps, { machine, node }, write);
  switch (step.action) {
    case "Cordon":
      return node.kind === "found" && cordon(node, write);
    case "Taint":
      return node.kind === "found" && taint(node, step.taint ?? DEFAULT_TAINT, write);
    case "Template":
      if (machine?.request) return machine.request(step.templateRef, write);
      return node.kind === "found" && requestForNode(node, step.templateRef, write);
    case "Replace":
      if (machine) return machine.replace(write);
      throw new WriteFailure("No Machine manages this Node, so nothing can replace it.", { retryable: false });
  }
}

/** So that two remediators never work on one Machine, nor one on a Machine that its owner is replacing. */
async function stopEarlierRequests(
  step: Step,
  earlierSteps: Step[],
  { machine, node }: Subject,
  write: Write,
): Promise<void> {
  if (templatesOf(earlierSteps).length === 0) return;
  const placesOf = async (steps: Step[]): Promise<RequestPlace[]> => {
    if (machine?.request) return machineRequestPlaces(machine, templatesOf(steps), write.signal);
    return node.kind === "found" ? nodeRequestPlaces(node, templatesOf(steps), write) : [];
  };
  const idOf = ({ resource, namespace, name }: RequestPlace): string => `${resource.kind}/${namespace}/${name}`;
  // What is in this step's own place may be its own request, from a try whose answer was lost.
  const own = (await placesOf([step])).map(idOf);
  for (const place of await placesOf(earlierSteps)) if (!own.includes(idOf(place))) await stopRequest(place, write);
}

async function undo(
  { steps, recovered, unanswered, lifted = [] }: Undo,
  subject: Subject,
  write: Write,
): Promise<WriteResult> {
  const { machine, node } = subject;
  const handsOver = ({ action }: Step): boolean =>
    action === "Replace" || (action === "Template" && Boolean(machine?.request));
  const handedOver = steps.some(handsOver);
  // A Machine on its way out is being drained, so its cordon stays too.
  if (isLeaving(subject)) return handedOver ? { kind: "tooLate" } : DONE;

  // The hand-over goes first: it is the one that gets the Machine deleted.
  const withdrawn = handedOver && machine !== null && (await machine.withdraw(steps, recovered, write));
  const changes = [withdrawn];
  if (unanswered && handsOver(unanswered)) await machine?.forestall(write);
  const nodeTemplates = machine?.request ? [] : templatesOf(steps);
  if (steps.some(marksNode) || nodeTemplates.length > 0) {
    if (node.kind === "unread") throw new WriteFailure(node.reason, { retryable: true });
    if (node.kind === "found") {
      changes.push(await deleteNodeRequests(node, nodeTemplates, write));
      if (await unmark(node, steps, lifted, write)) changes.push(true);
      else if (unanswered && marksNode(unanswered)) await forestall(node.nodes, node.read, write);
    }
  }
  if (changes.includes(true)) {
    const reason = recovered ? "MachineRecovered" : "RemediationWithdrawn";
    announce(subject, { type: "Normal", reason, message: write.message });
  }
  return withdrawn ? { kind: "unconfirmed" } : DONE;
}

function marksNode({ action }: Step): boolean {
  return action === "Cordon" || action === "Taint";
}

function isLeaving({ machine, node }: Subject): boolean {
  if (!machine) return node.kind === "absent";
  const { deletingSince, handOver } = machine.entry.facts;
  return deletingSince !== null || handOver?.progress === "acting";
}

function announce({ machine, node }: Subject, text: EventText): void {
  if (machine) recordEvent(machine.eventSubject, text);
  else if (node.kind === "found") recordEvent({ client: node.client, resource: NODES, object: node.read.value }, text);
}
