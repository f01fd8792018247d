import { batchesOf } from "../../core/lists.ts";
import { packageVersion } from "../../config/package-files.ts";
import type { Receiver, ReceiverKind } from "../../store/receivers/receivers.ts";
import type { Backend } from "../context.ts";
import { hostProblem } from "./access.ts";
import { alertmanager } from "./formats/alertmanager.ts";
import type { Format, Message } from "./formats/message.ts";
import { slack } from "./formats/slack.ts";
import { webhook } from "./formats/webhook.ts";
import { type PostOutcome, post } from "./post.ts";
import { openTarget } from "./target.ts";

export const FORMATS: Record<ReceiverKind, Format> = { WEBHOOK: webhook, SLACK: slack, ALERTMANAGER: alertmanager };
const HEADERS = { "content-type": "application/json", "user-agent": `fleetmedic/${packageVersion()}` };

/** Splits items into as few requests as the receiver's format allows. */
export function batchesFor<Item>(receiver: Receiver, items: Item[]): Item[][] {
  return [...batchesOf(items, FORMATS[receiver.kind].batchSize)];
}

/** Sends one batch in one request. */
export async function send(
  backend: Pick<Backend, "cipher" | "settings" | "now" | "serviceUrl">,
  receiver: Receiver,
  [first, ...rest]: Message[],
  stopping?: AbortSignal,
): Promise<PostOutcome> {
  if (!first) return { kind: "accepted" };
  const target = openTarget(backend.cipher, receiver);
  const sending = {
    target,
    publicUrl: backend.settings.publicUrl,
    serviceUrl: backend.serviceUrl(),
    now: backend.now(),
  };
  const request = FORMATS[receiver.kind].render([first, ...rest], sending);
  // The list may have changed since the receiver was saved.
  const problem = receiver.teamOwned ? hostProblem(backend.settings.teamReceiverHosts, request.url) : null;
  if (problem !== null) return { kind: "rejected", problem };
  const authorization: Record<string, string> = target.authorization ? { authorization: target.authorization } : {};
  return post({ ...request, headers: { ...HEADERS, ...authorization, ...request.headers } }, stopping);
}
