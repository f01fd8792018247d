import type { WriteOrder, WriteResult } from "../../core/model/remediation.ts";
import { type Step, templatesOf, traitsOf } from "../../core/steps/index.ts";
import { abortedError } from "../../kube/errors.ts";
import { NODES } from "../resource.ts";
import { type EventText, recordEvent } from "./events.ts";
import { failureResult, WriteFailure } from "./failure.ts";
import { invalidatePendingWrite } from "./invalidate.ts";
import type { Performed, StepWrite, Subject, Write } from "./live-machine.ts";
import { otherLeaseHolder } from "./node-lease.ts";
import { type NodeMark, unmark } from "./node-marks.ts";
import { deleteNodeRequests } from "./node-requests.ts";
import { stopEarlierRequests } from "./requests.ts";
import { writerOf } from "./step-writers.ts";

type Undo = Extract<WriteOrder, { kind: "undo" }>;

const DONE: WriteResult = { kind: "done" };

/** Never throws. `obstacle` says why the view is not good enough to repair on; it does not stop an undo. */
export async function carryOut(
  order: WriteOrder,
  subject: Subject,
  obstacle: string | null,
  signal: AbortSignal,
  mayGoOn: () => boolean,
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
    const needsNode = isRequest(order.step) && machine !== null && !machine.request;
    if (needsNode && node.kind === "absent" && !isLeaving(subject)) return { kind: "noNode" };
    const stepWrite = { ...write, stepBeganAt: order.stepBeganAt ?? Infinity, mayGoOn };
    const performed = await perform(order.step, order.earlierSteps, subject, stepWrite);
    const { changed, unfinished } =
      typeof performed === "boolean" ? { changed: performed, unfinished: null } : performed;
    if (changed)
      announce(subject, { type: "Warning", reason: writerOf(order.step).eventReason, message: order.message });
    return unfinished ? { kind: "unfinished", ...unfinished } : DONE;
  } catch (error) {
    return failureResult(error);
  }
}

async function perform(
  step: Step,
  earlierSteps: Step[],
  { machine, node }: Subject,
  write: StepWrite,
): Promise<Performed> {
  if (node.kind === "unread") throw new WriteFailure(node.reason, { retryable: true });
  if (isLeaving({ machine, node })) return false;
  const problem = machine?.entry.problem ?? (node.kind === "found" ? node.read.value.problem : null);
  if (problem) {
    throw new WriteFailure(`${problem.kind} ${problem.name} is malformed: ${problem.message}`, { retryable: true });
  }
  await stopEarlierRequests(step, earlierSteps, { machine, node }, write);
  return writerOf(step).perform(step, { machine, node }, write);
}

async function undo(
  { steps, recovered, unanswered, lifted = [] }: Undo,
  subject: Subject,
  write: Write,
): Promise<WriteResult> {
  const { machine, node } = subject;
  const handsOver = (step: Step): boolean => traitsOf(step).replaces || (isRequest(step) && Boolean(machine?.request));
  const handedOver = steps.some(handsOver);
  // A Machine on its way out is being drained, so its cordon stays too.
  if (isLeaving(subject)) return handedOver ? { kind: "tooLate" } : DONE;

  // The hand-over goes first: it is the one that gets the Machine deleted.
  const withdrawn = handedOver && machine !== null && (await machine.withdraw(steps, recovered, write));
  const changes = [withdrawn];
  if (unanswered && handsOver(unanswered)) await machine?.invalidatePendingWrite(write);
  const nodeTemplates = machine?.request ? [] : templatesOf(steps);
  if (marksOf(steps).length > 0 || nodeTemplates.length > 0) {
    if (node.kind === "unread") throw new WriteFailure(node.reason, { retryable: true });
    if (node.kind === "found") {
      changes.push(await deleteNodeRequests(node, nodeTemplates, write));
      if (await unmark(node, marksOf(steps), marksOf(lifted), write)) changes.push(true);
      else if (unanswered && marksOf([unanswered]).length > 0)
        await invalidatePendingWrite(node.nodes, node.read, write);
    }
  }
  if (changes.includes(true)) {
    const reason = recovered ? "MachineRecovered" : "RemediationWithdrawn";
    announce(subject, { type: "Normal", reason, message: write.message });
  }
  return withdrawn ? { kind: "unconfirmed" } : DONE;
}

function isRequest(step: Step): boolean {
  return traitsOf(step).templateRef !== null;
}

function marksOf(steps: Step[]): NodeMark[] {
  return steps.flatMap((step) => writerOf(step).marks(step));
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
