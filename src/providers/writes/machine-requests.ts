import type { Labels } from "../../core/model/basics.ts";
import type { TemplateRef } from "../../core/model/policy.ts";
import { groupOf } from "../resource.ts";
import type { EventSubject } from "./events.ts";
import type { Write } from "./live-machine.ts";
import { createRequest, deleteRequest, requestResource, type Template } from "./templates.ts";

// Cluster API's and OpenShift's remediators expect a request beside the Machine, under its name and owned by it.

/** False if the request is there already, whoever made it. */
export function requestForMachine(
  { client, resource, object }: EventSubject,
  { ref, template, labels }: { ref: TemplateRef; template: Template; labels: Labels },
  write: Write,
): Promise<boolean> {
  const clonedFrom = `${groupOf(resource.apiVersion)}/cloned-from`;
  const templateAnnotation = `${clonedFrom}-name`;
  const annotations = {
    [templateAnnotation]: ref.name,
    [`${clonedFrom}-groupkind`]: `${ref.kind}.${groupOf(ref.apiVersion)}`,
  };
  const place = { client, resource: template.requests, namespace: object.namespace, name: object.name };
  return createRequest(
    place,
    template,
    { owner: { resource, object }, labels, annotations, templateAnnotation },
    write,
  );
}

/** Deletes those that are ours, and says whether there were any. */
export async function deleteMachineRequests(
  { client, object: { namespace, name } }: EventSubject,
  refs: TemplateRef[],
  write: Write,
): Promise<boolean> {
  let deleted = false;
  for (const ref of refs) {
    const resource = await requestResource(client, ref, write.signal);
    if (resource && (await deleteRequest({ client, resource, namespace, name }, write))) deleted = true;
  }
  return deleted;
}
