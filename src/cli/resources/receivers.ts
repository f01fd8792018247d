import { request } from "../client.ts";
import { found } from "../exit.ts";
import { age, relative, stateCell } from "../format.ts";
import {
  ListReceiverDeliveries,
  ListReceivers,
  type ReceiverDeliveriesFragment,
  DeliveriesToReceiver,
} from "../generated/operations.ts";
import { readPages } from "../paging.ts";
import { enumValues, typed } from "../words.ts";
import { defineResource, namedAmong } from "./resource.ts";

export const receivers = defineResource({
  names: ["receivers", "receiver"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListReceivers, at)).page),
      filters,
    ),
  key: ({ name }) => name,
  columns: [
    ["NAME", ({ name }) => name],
    ["KIND", ({ kind }) => typed(kind)],
    ["ORIGIN", ({ origin }) => origin],
    ["STATE", ({ paused, problem }) => stateCell(paused ? "PAUSED" : problem === null ? "OK" : "FAILED")],
    ["FIRING", ({ firingCount }) => firingCount],
    ["LAST-DELIVERY", ({ deliveredAt }) => deliveredAt && relative(deliveredAt)],
    ["PROBLEM", ({ problem }) => problem],
  ],
  wide: [
    ["TYPES", ({ filter }) => filter.types?.map(typed).join(",") ?? "alerts"],
    ["SEVERITIES", ({ filter }) => filter.severities?.map(typed).join(",") ?? "all"],
    ["CLUSTERS", ({ filter }) => filter.clusterSelector || "all"],
  ],
});

export const receiverDeliveries = defineResource({
  names: ["receiver-deliveries", "receiver-delivery"],
  filters: ["name", "state", "all"],
  list({ name, state }, limit) {
    const states = enumValues("ReceiverDeliveryState", state);
    return readPages(async (at): Promise<ReceiverDeliveriesFragment> => {
      if (name === undefined) return (await request(ListReceiverDeliveries, { states, ...at })).page;
      return found((await request(DeliveriesToReceiver, { name, states, ...at })).receiver, `receiver named ${name}`)
        .deliveries;
    }, limit);
  },
  key: ({ id }) => id,
  defaultLimit: 50,
  columns: [
    ["ID", ({ id }) => id],
    ["RECEIVER", ({ receiver }) => receiver?.name],
    ["STATE", ({ state }) => stateCell(state)],
    ["EVENT", ({ event }) => event.type],
    ["ATTEMPTS", ({ attempts }) => attempts],
    ["AGE", ({ queuedAt }) => age(queuedAt)],
    ["PROBLEM", ({ problem }) => problem],
  ],
  wide: [["MESSAGE", ({ event }) => event.message]],
});
