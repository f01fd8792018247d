import type { Inquiry, InquiryAnswer } from "../../core/model/remediation.ts";
import type { Subject } from "./live-machine.ts";
import { otherLeaseHolder } from "./node-lease.ts";
import { writerOf } from "./step-writers.ts";

const UNCHANGED: InquiryAnswer = { kind: "unchanged" };

/** Throws if the cluster cannot be read. */
export async function answerInquiry(inquiry: Inquiry, subject: Subject, signal: AbortSignal): Promise<InquiryAnswer> {
  if (inquiry.kind === "request")
    return writerOf(inquiry.step).progress?.(inquiry.step, subject, { ...inquiry, signal }) ?? UNCHANGED;
  const { node } = subject;
  if (node.kind === "unread") return UNCHANGED;
  return node.kind === "found" && (await otherLeaseHolder(node, signal)) !== null ? UNCHANGED : { kind: "leaseFree" };
}
