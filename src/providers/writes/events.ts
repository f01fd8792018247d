import type { KubeClient } from "../../kube/client.ts";
import { createEvent } from "../../kube/typed-calls.ts";
import type { Identity } from "../objects/object.ts";
import type { Resource } from "../resource.ts";
import { FIELD_MANAGER } from "../tags.ts";

export interface EventSubject {
  client: KubeClient;
  resource: Resource;
  object: Identity;
}

export interface EventText {
  type: "Normal" | "Warning";
  reason: string;
  message: string;
}

/** Where Kubernetes keeps the Events of objects that have no namespace. */
export const NODE_EVENT_NAMESPACE = "default";
const MAX_MESSAGE_LENGTH = 1000;

/** Best effort: the repair neither waits for an Event nor fails with it. */
export function recordEvent({ client, resource, object }: EventSubject, { type, reason, message }: EventText): void {
  const { uid, name, namespace } = object;
  const now = new Date(timestamp());
  const event = {
    metadata: { generateName: `${name}-` },
    involvedObject: { apiVersion: resource.apiVersion, kind: resource.kind, uid, name, namespace },
    type,
    reason,
    message: message.slice(0, MAX_MESSAGE_LENGTH),
    source: { component: FIELD_MANAGER },
    count: 1,
    firstTimestamp: now,
    lastTimestamp: now,
  };
  createEvent(client, namespace || NODE_EVENT_NAMESPACE, event).catch(() => undefined);
}

/** Now, in Kubernetes' form, which has whole seconds. */
export function timestamp(): string {
  return new Date().toISOString().replace(/\.\d+/, "");
}
