import { createHash } from "node:crypto";
import type { TemplateRef } from "../../core/model/policy.ts";
import { NODES } from "../resource.ts";
import { timestamp } from "./events.ts";
import { WriteFailure } from "./failure.ts";
import type { LiveNode, Write } from "./live-machine.ts";
import {
  annotateRequest,
  createRequest,
  deleteRequest,
  type RequestPlace,
  readTemplate,
  requestResource,
} from "./templates.ts";

// Remediation requests as medik8s's remediators expect them: in the Node's own cluster, beside their template.

const MULTIPLE_TEMPLATES = "remediation.medik8s.io/multiple-templates-support";
const NODE_NAME = "remediation.medik8s.io/node-name";
const TEMPLATE_NAME = "remediation.medik8s.io/template-name";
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
  return createRequest({ client, resource: template.requests, namespace, name }, template, metadata, write);
}

/** Tells the remediators of earlier steps to stop, so that two never work on one Node. */
export async function timeOutNodeRequests(node: LiveNode, refs: TemplateRef[], write: Write): Promise<void> {
  for (const place of await placesOf(node, refs, write)) await annotateRequest(place, TIMED_OUT, timestamp(), write);
}

export async function deleteNodeRequests(node: LiveNode, refs: TemplateRef[], write: Write): Promise<boolean> {
  const places = await placesOf(node, refs, write);
  return (await Promise.all(places.map((place) => deleteRequest(place, write)))).includes(true);
}

/** Both possible names, since the template that chose between them may have changed or gone. */
async function placesOf(node: LiveNode, refs: TemplateRef[], write: Write): Promise<RequestPlace[]> {
  const { client, read } = node;
  const places: RequestPlace[] = [];
  for (const ref of refs) {
    const { namespace } = ref;
    const resource = namespace ? await requestResource(client, ref, write.signal) : undefined;
    if (!namespace || !resource) continue;
    for (const name of [read.value.name, generatedName(node, ref, write)])
      places.push({ client, resource, namespace, name });
  }
  return places;
}

/** Derived and not random, so that a repeated write finds its own request. */
function generatedName({ read }: LiveNode, ref: TemplateRef, { remediationId }: Write): string {
  const suffix = createHash("sha256").update(`${remediationId}/${ref.name}`).digest("hex").slice(0, 8);
  return `${read.value.name.slice(0, MAX_NAME_PREFIX).replace(/[.-]+$/, "")}-${suffix}`;
}
