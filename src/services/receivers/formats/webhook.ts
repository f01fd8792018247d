import { createHmac } from "node:crypto";
import { eventCursor } from "../../events/cursor.ts";
import { SECRET_PREFIX } from "../target.ts";
import { contentOf, type Format, isoTime, type Message, UNLOGGED } from "./message.ts";

function bodyOf(message: Message, serviceUrl: string): string {
  const { id, event } = message;
  return JSON.stringify({
    id,
    cursor: event.type === "TEST" || event.id === UNLOGGED ? null : eventCursor(event.id),
    type: event.type,
    severity: event.severity,
    occurredAt: isoTime(event.occurredAt),
    message: event.message,
    alert: event.alert,
    ...contentOf(message, serviceUrl),
    cluster: event.cluster,
    machine: event.machine,
    details: event.details,
  });
}

/** Signed as Standard Webhooks describes, so that its libraries can verify it. */
export const webhook: Format = {
  batchSize: 1,
  signed: true,
  refreshMs: null,
  render([message], { target, now, serviceUrl }) {
    const body = bodyOf(message, serviceUrl);
    const timestamp = String(Math.floor(now / 1000));
    const key = Buffer.from(target.signingSecret?.slice(SECRET_PREFIX.length) ?? "", "base64");
    const signature = createHmac("sha256", key).update(`${message.id}.${timestamp}.${body}`).digest("base64");
    const headers = {
      "webhook-id": message.id,
      "webhook-timestamp": timestamp,
      "webhook-signature": `v1,${signature}`,
    };
    return { url: new URL(target.url), headers, body };
  },
};
