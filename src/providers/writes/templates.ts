import { isRecord } from "../../core/json.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { TemplateRef } from "../../core/model/policy.ts";
import type { InquiryAnswer } from "../../core/model/remediation.ts";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { type Identity, qualifiedName } from "../objects/object.ts";
import { collectionPath, objectPath, type Resource, type ServedResource, servedResources } from "../resource.ts";
import { FIELD_MANAGER, REMEDIATION_ANNOTATION } from "../tags.ts";
import { timestamp } from "./events.ts";
import { WriteFailure } from "./failure.ts";
import type { Write } from "./live-machine.ts";

// What Cluster API's and medik8s's remediators have in common: a request is a copy of a template's `spec.template`.

const MAX_MESSAGE_LENGTH = 1000;

export interface Template {
  annotations: Record<string, unknown>;
  /** Its `spec.template`. */
  content: Record<string, unknown>;
  requests: ServedResource;
}

/** Where a request is, or would be. */
export interface RequestPlace {
  client: KubeClient;
  resource: ServedResource;
  namespace: string;
  name: string;
  /** Tells the remediator to stop, where deleting the request does not. */
  stopAnnotation?: string;
}

export interface RequestMetadata {
  owner: { resource: Resource; object: Identity };
  labels: Labels;
  annotations: Labels;
  /** The one of `annotations` that names the template. */
  templateAnnotation: string;
}

export async function readTemplate(
  client: KubeClient,
  ref: TemplateRef,
  namespace: string,
  signal: AbortSignal,
): Promise<Template> {
  const title = `${ref.kind} ${qualifiedName({ namespace, name: ref.name })}`;
  const unusable = (why: string): WriteFailure => new WriteFailure(`${title} ${why}.`, { retryable: false });
  if (!ref.kind.endsWith("Template")) throw unusable('is not a template: its kind must end in "Template"');
  const served = await servedResources(client, ref.apiVersion, signal);
  const [templates, requests] = [ref.kind, requestKind(ref)].map((kind) => served.find((each) => each.kind === kind));
  if (!templates || !requests) {
    const kind = templates ? requestKind(ref) : ref.kind;
    throw unusable(`cannot be used: the cluster does not serve ${kind} in ${ref.apiVersion}`);
  }
  const raw = await client.find(objectPath(templates, templates.namespaced ? namespace : null, ref.name), { signal });
  if (raw === null) throw unusable("does not exist");
  // As in Cluster API, a template with nothing to copy makes an empty request.
  const content = dig(raw, "spec", "template") ?? {};
  if (!isRecord(content)) throw unusable("has a spec.template that is not an object");
  return { annotations: recordAt(raw, "metadata", "annotations"), content, requests };
}

/** Undefined if the cluster does not serve such requests, and so has none. */
export async function requestResource(
  client: KubeClient,
  ref: TemplateRef,
  signal: AbortSignal,
): Promise<ServedResource | undefined> {
  return (await servedResources(client, ref.apiVersion, signal)).find(({ kind }) => kind === requestKind(ref));
}

/** False if the request is there already, whoever made it. */
export async function createRequest(
  place: RequestPlace,
  template: Template,
  metadata: RequestMetadata,
  write: Write,
): Promise<boolean> {
  const { client, resource, namespace, name } = place;
  const existing = await client.find(pathOf(place), { signal: write.signal });
  if (existing !== null) {
    if (digText(existing, "metadata", "deletionTimestamp") !== null) throw stillThere(place);
    if (!isOurs(existing) || isThisRequest(existing, metadata, write)) return false;
    await remove(place, existing, write.signal);
  }
  const { owner, labels, annotations } = metadata;
  const { apiVersion, kind } = owner.resource;
  const request = {
    ...template.content,
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    metadata: {
      name,
      labels: { ...recordAt(template.content, "metadata", "labels"), ...labels },
      annotations: {
        ...recordAt(template.content, "metadata", "annotations"),
        ...annotations,
        [REMEDIATION_ANNOTATION]: write.remediationId,
      },
      ownerReferences: [{ apiVersion, kind, name: owner.object.name, uid: owner.object.uid }],
    },
  };
  const options = { query: { fieldManager: FIELD_MANAGER }, signal: write.signal };
  await client
    .create(collectionPath(resource, resource.namespaced ? namespace : null), request, options)
    .catch((error: unknown) => {
      throw isKubeError(error, "conflict") ? stillThere(place) : error;
    });
  return true;
}

export async function deleteRequest(place: RequestPlace, { signal }: Write): Promise<boolean> {
  const request = await findOurs(place, signal);
  if (request === null) return false;
  await remove(place, request, signal);
  return true;
}

/** Tells the remediator of a request of ours to stop, by the annotation where there is one, else by deleting it. */
export async function stopRequest(place: RequestPlace, { signal }: Write): Promise<void> {
  const request = await findOurs(place, signal);
  if (request !== null) await (place.stopAnnotation ? annotateAsStopped : remove)(place, request, signal);
}

/** What has become of the request that is in one of these places. */
export async function requestProgress(places: RequestPlace[], signal: AbortSignal): Promise<InquiryAnswer> {
  const found = await Promise.all(places.map((place) => place.client.find(pathOf(place), { signal })));
  const request = found.find((each) => each !== null && digText(each, "metadata", "deletionTimestamp") === null);
  if (request === undefined) return { kind: "requestDeleted" };
  const succeeded = succeededCondition(request);
  if (digText(succeeded, "status") === "False") {
    const message = digText(succeeded, "message") || digText(succeeded, "reason") || "Succeeded is False";
    return { kind: "requestFailed", message: message.slice(0, MAX_MESSAGE_LENGTH) };
  }
  // Metal3's remediator has a phase and no conditions.
  const failed = digText(request, "status", "phase") === "Failed";
  return failed ? { kind: "requestFailed", message: "Its phase is Failed" } : { kind: "unchanged" };
}

function succeededCondition(request: unknown): unknown {
  return digList(request, "status", "conditions").find((each) => digText(each, "type") === "Succeeded");
}

async function annotateAsStopped(place: RequestPlace, request: unknown, signal: AbortSignal): Promise<void> {
  const { stopAnnotation: key } = place;
  const finished = digText(succeededCondition(request), "status") === "True";
  if (key === undefined || finished || dig(request, "metadata", "annotations", key) !== undefined) return;
  const metadata = { uid: digText(request, "metadata", "uid"), annotations: { [key]: timestamp() } };
  await place.client.patch(pathOf(place), "merge", { metadata }, { query: { fieldManager: FIELD_MANAGER }, signal });
}

async function findOurs(place: RequestPlace, signal: AbortSignal): Promise<unknown> {
  const request = await place.client.find(pathOf(place), { signal });
  return isOurs(request) && digText(request, "metadata", "deletionTimestamp") === null ? request : null;
}

// The UID alone: a remediator keeps rewriting its request's status, and that is no reason to keep the request.
async function remove(place: RequestPlace, request: unknown, signal: AbortSignal): Promise<void> {
  await annotateAsStopped(place, request, signal);
  const preconditions = { uid: digText(request, "metadata", "uid") };
  await place.client.deleteIfPresent(pathOf(place), { preconditions }, { signal });
}

function isOurs(request: unknown): boolean {
  return digText(request, "metadata", "annotations", REMEDIATION_ANNOTATION) !== null;
}

/** Otherwise it is left from an earlier repair, or from an earlier step with a template of the same kind. */
function isThisRequest(request: unknown, { annotations, templateAnnotation }: RequestMetadata, write: Write): boolean {
  const found = recordAt(request, "metadata", "annotations");
  return (
    found[REMEDIATION_ANNOTATION] === write.remediationId &&
    found[templateAnnotation] === annotations[templateAnnotation]
  );
}

function stillThere(place: RequestPlace): WriteFailure {
  return new WriteFailure(`An earlier ${place.resource.kind} ${qualifiedName(place)} is still there.`, {
    retryable: true,
  });
}

function requestKind({ kind }: TemplateRef): string {
  return kind.replace(/Template$/, "");
}

function pathOf({ resource, namespace, name }: RequestPlace): string {
  return objectPath(resource, resource.namespaced ? namespace : null, name);
}

function recordAt(value: unknown, ...path: string[]): Record<string, unknown> {
  const found = dig(value, ...path);
  return isRecord(found) ? found : {};
}
