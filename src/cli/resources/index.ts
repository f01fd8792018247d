import { attention } from "./attention.ts";
import { clusterModes, sources } from "./configuration.ts";
import { clusters, machines, registrations, workers } from "./fleet.ts";
import { hosts } from "./hosts.ts";
import { incidents } from "./incidents.ts";
import { advice, budgets, classes, policies, presets } from "./policies.ts";
import { receiverDeliveries, receivers } from "./receivers.ts";
import { alerts, audit, events, tokens } from "./records.ts";
import { approvals, holds, remediations } from "./repairs.ts";
import type { Resource } from "./resource.ts";
import { classDeliveries, deliveries, replays, rollouts } from "./rollouts.ts";
import { signals } from "./signals.ts";

export const RESOURCES: readonly Resource[] = [
  attention,
  machines,
  hosts,
  clusters,
  registrations,
  incidents,
  signals,
  remediations,
  approvals,
  holds,
  policies,
  budgets,
  clusterModes,
  sources,
  presets,
  classes,
  advice,
  rollouts,
  replays,
  deliveries,
  classDeliveries,
  events,
  alerts,
  audit,
  tokens,
  receivers,
  receiverDeliveries,
  workers,
];
