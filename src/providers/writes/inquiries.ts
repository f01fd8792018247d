import type { Inquiry, InquiryAnswer } from "../../core/model/remediation.ts";
import { templatesOf } from "../../core/steps/index.ts";
import { machineRequestPlaces } from "./machine-requests.ts";
import { otherLeaseHolder, renewLease } from "./node-lease.ts";
import { nodeRequestPlaces } from "./node-requests.ts";
import type { Subject } from "./orders.ts";
import { requestProgress } from "./templates.ts";

const UNCHANGED: InquiryAnswer = { kind: "unchanged" };

/** Throws if the cluster cannot be read. Its only write renews the lease of a Node whose request is still open. */
export async function answerInquiry(
  inquiry: Inquiry,
  { machine, node }: Subject,
  signal: AbortSignal,
): Promise<InquiryAnswer> {
  if (inquiry.kind === "lease") {
    if (node.kind === "unread") return UNCHANGED;
    return node.kind === "found" && (await otherLeaseHolder(node, signal)) !== null ? UNCHANGED : { kind: "leaseFree" };
  }
  const refs = templatesOf([inquiry.step]);
  if (machine?.request) return requestProgress(await machineRequestPlaces(machine, refs, signal), signal);
  if (node.kind !== "found") return UNCHANGED;
  const progress = await requestProgress(await nodeRequestPlaces(node, refs, { ...inquiry, signal }), signal);
  if (progress.kind === "unchanged") await renewLease(node, signal);
  return progress;
}
