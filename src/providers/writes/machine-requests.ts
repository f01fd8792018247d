import type { TemplateRef } from "../../core/model/policy.ts";
import type { LiveMachine } from "./live-machine.ts";
import { type RequestPlace, requestResource } from "./templates.ts";

/** Where Cluster API's remediators expect these requests: beside the Machine, under its name. */
export async function machineRequestPlaces(
  {
    eventSubject: {
      client,
      object: { name, namespace },
    },
  }: LiveMachine,
  refs: TemplateRef[],
  signal: AbortSignal,
): Promise<RequestPlace[]> {
  const resources = await Promise.all(refs.map((ref) => requestResource(client, ref, signal)));
  return resources.flatMap((resource) => (resource ? { client, resource, namespace, name } : []));
}
