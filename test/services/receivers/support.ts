import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { FleetEvent } from "../../../src/core/model/event.ts";
import { inTransaction } from "../../../src/store/database.ts";
import { appendEvents, fleetEvent } from "../../../src/store/event-log.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { uniqueName } from "../../support/kube.ts";
import type { TestService } from "../../support/service.ts";

export type Answer = { status: number; headers?: Record<string, string>; body?: string } | "hang";

/** An HTTP server that notes each request, and answers as `answer` says. */
export async function startInbox() {
  const requests: { path: string; headers: IncomingHttpHeaders; raw: string; answer: Answer }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((raw) => {
      const { answer } = inbox;
      requests.push({ path: request.url ?? "", headers: request.headers, raw, answer });
      if (answer !== "hang") response.writeHead(answer.status, answer.headers).end(answer.body);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  const inbox = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    answer: { status: 200 } as Answer,
    requests,
    accepted: () =>
      requests.filter(({ answer }) => answer !== "hang" && answer.status === 200).map(({ raw }) => JSON.parse(raw)),
    messages: (): string[] => inbox.accepted().map(({ message }) => message),
  };
  return inbox;
}

export const CREATE = `mutation ($input: ReceiverCreateInput!) {
  receiverCreate(input: $input) { receiver { id name origin } signingSecret userErrors { code field message } } }`;
export const UPDATE = `mutation ($input: ReceiverUpdateInput!) {
  receiverUpdate(input: $input) { receiver { version } signingSecret userErrors { code field } } }`;
export const REDELIVER = `mutation ($input: ReceiverRedeliverInput!) {
  receiverRedeliver(input: $input) { queuedCount userErrors { code } } }`;
export const TEST = `mutation ($name: String!) { receiverTest(input: { name: $name }) { delivered problem userErrors { code } } }`;

type Given = Partial<FleetEvent> & Pick<FleetEvent, "message">;

export const firing = (key: string, rest: Partial<FleetEvent> = {}): Given => ({
  type: "OUTAGE_STARTED",
  severity: "CRITICAL",
  message: `${key} fires`,
  alert: { key, status: "FIRING", name: "Outage" },
  ...rest,
});

export const resolved = (key: string, rest: Partial<FleetEvent> = {}): Given => ({
  type: "OUTAGE_ENDED",
  severity: "INFO",
  message: `${key} is over`,
  alert: { key, status: "RESOLVED" },
  ...rest,
});

/** A cluster of the test's own, and a receiver that asks only for its events. No worker watches it. */
export async function addScene(
  service: TestService,
  receiver: { url: string; filter?: object } & Record<string, unknown>,
) {
  const { database, broker, now } = service.backend;
  const name = uniqueName("scene");
  const removedAt = new Date();
  const settings = { mode: "OBSERVE", method: "WATCH", pollIntervalSeconds: 60, labels: { scene: name }, removedAt };
  const registration = { create: { name, provider: "CLUSTER_API", management: true, server: "", ...settings } };
  const cluster = await database.cluster.create({
    data: { uid: name, name, namespace: "default", registration, ...settings },
  });
  const filter = { clusterSelector: `scene=${name}`, ...receiver.filter };
  const created = await service.mutate(CREATE, { input: { name, kind: "WEBHOOK", ...receiver, filter } });
  return {
    name,
    cluster,
    created,
    emit: async (...events: Given[]) => {
      const whole = events.map((event) =>
        fleetEvent({ type: "REMEDIATION_STARTED", occurredAt: now(), clusterId: cluster.id, ...event }),
      );
      await inTransaction(database, (tx) => appendEvents(tx, whole));
      broker.wakeups.send("events");
    },
    status: async (states?: string[]) => {
      const query = `query ($name: String!, $states: [ReceiverDeliveryState!]) { receiver(name: $name) {
        problem retryAt deliveredAt firingCount
        deliveries(states: $states) { totalCount nodes { id state attempts problem event { message } } } } }`;
      return (await service.query(query, { name, states })).receiver;
    },
  };
}
