import { type AlertContent, alertContentOf } from "../../events/alert-content.ts";
import { readable } from "../../../core/words.ts";
import { CLUSTER_LABEL, type Instant } from "../../../core/model/basics.ts";
import type { LoggedEvent } from "../../../store/event-reads.ts";
import type { Post } from "../post.ts";
import type { ReceiverTarget } from "../target.ts";

/** An event of the log, or the test message. */
export type SentEvent = Omit<LoggedEvent, "type" | "isAlert" | "clusterId"> & {
  type: LoggedEvent["type"] | "TEST";
};

/** The id of an event that is in no log, since Postgres could not take it. The log starts at 1. */
export const UNLOGGED = 0;

export interface Message {
  /** The same in every attempt, so that a receiver can drop a repeat. */
  id: string;
  event: SentEvent;
  raisedBy: SentEvent | null;
}

export interface RenderContext {
  target: ReceiverTarget;
  publicUrl: string | null;
  /** For links to the runbook. */
  serviceUrl: string;
  now: Instant;
}

export interface Format {
  /** How many messages one request may carry. */
  batchSize: number;
  /** Whether it gets a signing secret. */
  signed: boolean;
  /** How often firing alerts are sent again; null for never. */
  refreshMs: number | null;
  render(messages: [Message, ...Message[]], sending: RenderContext): Post;
}

/** A resolution has the labels that this receiver was sent when the alert fired. */
export function contentOf({ event, raisedBy }: Omit<Message, "id">, serviceUrl: string): AlertContent {
  const resolves = event.alert?.status === "RESOLVED";
  return alertContentOf(resolves && raisedBy ? { ...raisedBy, alert: event.alert } : event, serviceUrl);
}

export function isoTime(at: Instant): string {
  return new Date(at).toISOString();
}

/** The console, narrowed to the event's Machine or else its cluster. */
export function consoleLink(publicUrl: string, event?: Pick<SentEvent, "cluster" | "machine">): string {
  const url = new URL(`${publicUrl}/`);
  if (event?.machine) url.searchParams.set("q", readable(event.machine.name, 253));
  else if (event?.cluster) url.searchParams.set("selector", `${CLUSTER_LABEL}=${readable(event.cluster.name, 253)}`);
  return url.href;
}
