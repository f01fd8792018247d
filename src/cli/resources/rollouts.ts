import { request } from "../client.ts";
import { age, clock, stateCell } from "../format.ts";
import { ListClassDeliveries, ListDeliveries, ListReplays, ListRollouts } from "../generated/operations.ts";
import { readPages } from "../paging.ts";
import { enumValues } from "../words.ts";
import { defineResource } from "./resource.ts";

function percent(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

export const rollouts = defineResource({
  names: ["rollouts", "rollout"],
  filters: ["name", "policy", "state", "all"],
  list({ name, policy = name, state }, limit) {
    const states = enumValues("RolloutState", state);
    return readPages(async (at) => (await request(ListRollouts, { policy, states, ...at })).page, limit);
  },
  key: ({ id }) => id,
  defaultLimit: 50,
  columns: [
    ["POLICY", ({ policies }) => policies.map(({ name }) => name).join(",")],
    ["VERSION", ({ policies }) => policies.map(({ version }) => version).join(",")],
    ["STATE", ({ state }) => stateCell(state)],
    ["WAVE", ({ currentWave, waves }) => currentWave && `${currentWave}/${waves.length}`],
    ["PROGRESS", ({ progress }) => percent(progress)],
    ["AGE", ({ startedAt }) => age(startedAt)],
    ["MESSAGE", ({ message }) => message],
  ],
  wide: [
    ["BY", ({ startedBy }) => startedBy],
    ["ID", ({ id }) => id],
  ],
});

export const replays = defineResource({
  names: ["replays", "replay"],
  filters: ["all"],
  list: (_filters, limit) => readPages(async (at) => (await request(ListReplays, at)).page, limit),
  key: ({ id }) => id,
  defaultLimit: 50,
  columns: [
    ["ID", ({ id }) => id],
    ["POLICIES", ({ policyNames }) => policyNames.join(", ")],
    ["STATE", ({ state }) => stateCell(state)],
    ["PROGRESS", ({ progress }) => percent(progress)],
    ["ADDED", ({ summary }) => summary.added],
    ["DROPPED", ({ summary }) => summary.dropped],
    ["AGE", ({ createdAt }) => age(createdAt)],
  ],
  wide: [
    ["FROM", ({ fromAt }) => clock(fromAt)],
    ["TO", ({ toAt }) => clock(toAt)],
    ["BY", ({ startedBy }) => startedBy],
  ],
});

export const deliveries = defineResource({
  names: ["deliveries", "delivery"],
  filters: ["policy", "state"],
  list({ policy, state }, limit) {
    const states = enumValues("NativeDeliveryState", state);
    return readPages(async (at) => (await request(ListDeliveries, { policy, states, ...at })).page, limit);
  },
  key: ({ policyName, cluster }) => `${policyName} ${cluster?.qualifiedName}`,
  columns: [
    ["POLICY", ({ policyName }) => policyName],
    ["CLUSTER", ({ cluster }) => cluster?.displayName],
    ["STATE", ({ state }) => stateCell(state)],
    ["WANTED", ({ version }) => version],
    ["WRITTEN", ({ deliveredVersion }) => deliveredVersion],
    ["SINCE", ({ changedAt }) => age(changedAt)],
    ["MESSAGE", ({ message }) => message],
  ],
});

export const classDeliveries = defineResource({
  names: ["class-deliveries", "class-delivery"],
  filters: ["policy"],
  list: ({ policy }, limit) =>
    readPages(async (at) => (await request(ListClassDeliveries, { policy, ...at })).page, limit),
  key: ({ policyName, management, namespace, className }) => [policyName, management, namespace, className].join(" "),
  columns: [
    ["POLICY", ({ policyName }) => policyName],
    ["CLASS", ({ management, namespace, className }) => `${management}/${namespace}/${className}`],
    ["STATE", ({ state }) => stateCell(state)],
    ["MESSAGE", ({ message, takeOverPending }) => (takeOverPending ? `${message} A takeover is pending.` : message)],
  ],
});
