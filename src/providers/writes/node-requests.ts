import { createHash } from "node:crypto";
import type { TemplateRef } from "../../core/model/policy.ts";
import { NODES } from "../resource.ts";
import { WriteFailure } from "./failure.ts";
import type { LiveNode, Write } from "./live-machine.ts";
import { releaseLease, takeLease } from "./node-lease.ts";
import { createRequest, deleteRequest, type RequestPlace, readTemplate, requestResource } from "./templates.ts";

// Remediation requests as medik8s's remediators expect them: in the Node's own cluster, beside their template.

const MULTIPLE_TEMPLATES = "remediation.medik8s.io/multiple-templates-support";
const NODE_NAME = "remediation.medik8s.io/node-name";
const TEMPLATE_NAME = "remediation.medik8s.io/template-name";
/** Without it, self-node-remediation goes on to fence the Node and delete its Pods even if the request is deleted. */
const TIMED_OUT = "remediation.medik8s.io/nhc-timed-out";
const MAX_NAME_PREFIX = 240;

export async function requestForNode(node: LiveNode, ref: TemplateRef, write: Write): Promise<boolean> {
  const { client, read } = node;
  const { namespace } = ref;
  if (!namespace) {
    const message = `The templateRef to ${ref.kind} ${ref.name} needs a namespace, as it is looked for in the Node's cluster.`;
    throw new WriteFailure(message, { retryable: false });
  }
  const template = await readTemplate(client, ref, namespace, write.signal);
  const name = MULTIPLE_TEMPLATES in template.annotations ? generatedName(node, ref, write) : read.value.name;
  const metadata = {
    owner: { resource: NODES, object: read.value },
    labels: {},
    annotations: { [NODE_NAME]: read.value.name, [TEMPLATE_NAME]: ref.name },
    templateAnnotation: TEMPLATE_NAME,
  };
  await takeLease(node, write.signal);
  const place = { client, resource: template.requests, namespace, name, stopAnnotation: TIMED_OUT };
  return createRequest(place, template, metadata, write);
}

export async function deleteNodeRequests(node: LiveNode, refs: TemplateRef[], write: Write): Promise<boolean> {
  const places = await nodeRequestPlaces(node, refs, write);
  const deleted = await Promise.all(places.map((place) => deleteRequest(place, write)));
  if (refs.length > 0) await releaseLease(node, write.signal);
  return deleted.includes(true);
}

/** Both possible names, since the template that chose between them may have changed or gone. */
export async function nodeRequestPlaces(
  node: LiveNode,
  refs: TemplateRef[],
  write: Omit<Write, "message">,
): Promise<RequestPlace[]> {
  const { client, read } = node;
  const places: RequestPlace[] = [];
  for (const ref of refs) {
    const { namespace } = ref;
    const resource = namespace ? await requestResource(client, ref, write.signal) : undefined;
    if (!namespace || !resource) continue;
    for (const name of [read.value.name, generatedName(node, ref, write)])
      places.push({ client, resource, namespace, name, stopAnnotation: TIMED_OUT });
  }
  return places;
}

/** Derived and not random, so that a repeated write finds its own request. */
function generatedName({ read }: LiveNode, ref: TemplateRef, { remediationId }: Pick<Write, "remediationId">): string {
  const suffix = createHash("sha256").update(`${remediationId}/${ref.name}`).digest("hex").slice(0, 8);
  return `${read.value.name.slice(0, MAX_NAME_PREFIX).replace(/[.-]+$/, "")}-${suffix}`;
}
