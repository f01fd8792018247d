import type { InquiryAnswer } from "../../core/model/remediation.ts";
import { type Step, templatesOf } from "../../core/steps/index.ts";
import type { Subject, Write } from "./live-machine.ts";
import { renewLease } from "./node-lease.ts";
import { nodeRequestPlaces } from "./node-requests.ts";
import { type RequestPlace, requestProgress, requestResource, stopRequest } from "./templates.ts";

/** Cluster API's remediators expect a request beside the Machine, under its name. */
async function placesOf(
  steps: Step[],
  { machine, node }: Subject,
  write: Omit<Write, "message">,
): Promise<RequestPlace[]> {
  const refs = templatesOf(steps);
  if (!machine?.request) return node.kind === "found" ? nodeRequestPlaces(node, refs, write) : [];
  const { client, object } = machine.eventSubject;
  const resources = await Promise.all(refs.map((ref) => requestResource(client, ref, write.signal)));
  return resources.flatMap((resource) =>
    resource ? { client, resource, namespace: object.namespace, name: object.name } : [],
  );
}

/** Also renews the lease of a Node whose request is still open. */
export async function progressOfRequest(
  step: Step,
  subject: Subject,
  write: Omit<Write, "message">,
): Promise<InquiryAnswer> {
  const { machine, node } = subject;
  if (!machine?.request && node.kind !== "found") return { kind: "unchanged" };
  const progress = await requestProgress(await placesOf([step], subject, write), write.signal);
  if (!machine?.request && node.kind === "found" && progress.kind === "unchanged") await renewLease(node, write.signal);
  return progress;
}

/** So that two remediators never work on one Machine, nor one on a Machine that its owner is replacing. */
export async function stopEarlierRequests(step: Step, earlier: Step[], subject: Subject, write: Write): Promise<void> {
  if (templatesOf(earlier).length === 0) return;
  const idOf = ({ resource, namespace, name }: RequestPlace): string => `${resource.kind}/${namespace}/${name}`;
  // What is in this step's own place may be its own request, from a try whose answer was lost.
  const own = (await placesOf([step], subject, write)).map(idOf);
  for (const place of await placesOf(earlier, subject, write))
    if (!own.includes(idOf(place))) await stopRequest(place, write);
}
