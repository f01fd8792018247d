import { request } from "../client.ts";
import { age, labelText, plural, stateCell, versioned } from "../format.ts";
import {
  CountMachines,
  ENUMS,
  ListClusters,
  ListMachines,
  ListRegistrations,
  ListWorkers,
  type MachineFilter,
  type MachineFragment,
} from "../generated/operations.ts";
import { type Listing, readPages } from "../paging.ts";
import { clusterProblem, machinesText, methodText } from "../views/cluster.ts";
import { nextText, rulesText } from "../views/machine.ts";
import { eitherEnum, enumValues, typed } from "../words.ts";
import { defineResource, type Filters, namedAmong } from "./resource.ts";

function machineFilter({
  name,
  selector,
  cluster,
  clusterSelector,
  state,
  pool,
  zone,
  policy,
  hold,
  budget,
  search,
  reason,
  decision,
  coverage,
  ready,
}: Filters): MachineFilter {
  const states = enumValues(
    "MachineState",
    state?.filter((word) => typed(word) !== "gone"),
  );
  return {
    name,
    selector,
    cluster,
    clusterSelector,
    pool,
    zone,
    policy,
    search,
    states: states?.length ? states : undefined,
    reason,
    actions: enumValues("DecisionAction", decision),
    coverage: enumValues("CoverageKind", coverage),
    ready: ready === undefined ? undefined : ready === "true",
    budget,
    holdCodes: enumValues("HoldCode", hold),
    presence: states?.length === state?.length ? "PRESENT" : "GONE",
  };
}

export const machines = defineResource({
  names: ["machines", "machine", "ma", "nodes", "node"],
  filters: [
    "name",
    "selector",
    "cluster",
    "clusterSelector",
    "state",
    "pool",
    "zone",
    "policy",
    "hold",
    "budget",
    "reason",
    "decision",
    "coverage",
    "ready",
    "search",
    "all",
  ],
  async list(filters, limit) {
    const read = (filter: MachineFilter): Promise<Listing<MachineFragment>> =>
      readPages(async (at) => (await request(ListMachines, { filter, ...at })).page, limit);
    const { name, ...others } = machineFilter(filters);
    const listing = await read({ name, ...others });
    return name === undefined || listing.items.length > 0 ? listing : read({ nodeName: name, ...others });
  },
  key: ({ id }) => id,
  columns: [
    ["CLUSTER", ({ cluster }) => cluster.displayName],
    ["NAME", ({ name }) => name],
    ["STATE", ({ verdict, goneAt }) => stateCell(goneAt ? "GONE" : verdict.state)],
    ["REASON", ({ verdict }) => verdict.reason],
    ["RULE", rulesText],
    ["SINCE", ({ verdict, goneAt }) => age(goneAt ?? verdict.faultSinceAt ?? verdict.sinceAt)],
    ["DATA-AGE", ({ verdict }) => age(verdict.observedAt)],
    ["NEXT", nextText],
  ],
  wide: [
    ["READY", ({ readiness }) => readiness.status],
    ["NAMESPACE", ({ namespace }) => namespace || null],
    ["POOL", ({ pool }) => pool],
    ["ZONE", ({ zone }) => zone],
    ["NODE", ({ nodeName }) => nodeName],
    ["COVERAGE", ({ coverage }) => typed(coverage.kind)],
    ["CHECKS", ({ verdict }) => verdict.checks.map(({ name, version }) => versioned(name, version)).join(", ") || null],
    ["MESSAGE", ({ verdict }) => verdict.message],
  ],
  async fold(filters) {
    const { all, name, search, state, hold, ready, coverage } = filters;
    if (all || name || search || state || hold || ready || coverage) return null;
    const { totalCount } = (
      await request(CountMachines, { filter: { ...machineFilter(filters), states: ["HEALTHY"] } })
    ).machines;
    if (totalCount === 0) return null;
    return {
      filters: { ...filters, state: ENUMS.MachineState.filter((each) => each !== "HEALTHY") },
      row: [
        filters.cluster,
        plural(totalCount, "Machine"),
        stateCell("HEALTHY"),
        null,
        null,
        null,
        null,
        "--all lists them",
      ],
    };
  },
  nameIn: ({ machineName }) => machineName,
  nameOf: ({ name }) => name,
});

export const clusters = defineResource({
  names: ["clusters", "cluster", "cl"],
  filters: ["name", "selector", "registration", "state", "mode", "search", "all"],
  list({ name, selector, registration, state, mode, search, all }, limit) {
    const [health, connectionStates] = eitherEnum("ClusterHealth", "ConnectionState", state);
    const filter = {
      registration,
      name,
      selector,
      search,
      health,
      connectionStates,
      modes: enumValues("Mode", mode),
      includeRemoved: all,
    };
    return readPages(async (at) => (await request(ListClusters, { filter, ...at })).page, limit);
  },
  key: ({ id }) => id,
  columns: [
    ["NAME", ({ name }) => name],
    ["NAMESPACE", ({ namespace }) => namespace || null],
    ["REGISTRATION", ({ registrationName }) => registrationName],
    ["HEALTH", ({ health }) => stateCell(health)],
    ["MODE", ({ mode }) => typed(mode)],
    ["DATA-AGE", ({ connection }) => age(connection.observedAt)],
    ["MACHINES", machinesText],
    ["PROBLEM", clusterProblem],
  ],
  wide: [
    ["READY", ({ counts }) => `${counts.ready}/${counts.total}`],
    ["GUARD", ({ guard }) => typed(guard.state)],
    ["PROVIDER", ({ provider }) => typed(provider)],
    ["METHOD", methodText],
    ["WORKER", ({ worker }) => worker?.name],
    ["LABELS", ({ labels }) => labelText(labels)],
  ],
  nameIn: ({ clusterName }) => clusterName,
  nameOf: ({ name }) => name,
});

export const registrations = defineResource({
  names: ["registrations", "registration", "reg"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListRegistrations, at)).page),
      filters,
    ),
  key: ({ id }) => id,
  columns: [
    ["NAME", ({ name }) => name],
    ["KIND", ({ management }) => (management ? "management" : "workload")],
    ["PROVIDER", ({ provider }) => typed(provider)],
    ["MODE", ({ mode }) => typed(mode)],
    ["CLUSTERS", (registration) => registration.clusters.totalCount],
    ["AGE", ({ createdAt }) => age(createdAt)],
    ["PROBLEM", ({ lifecycle, problem }) => (lifecycle === "ACTIVE" ? problem : typed(lifecycle))],
  ],
  wide: [
    ["SERVER", ({ server }) => server],
    ["NAMESPACE", ({ namespace }) => namespace],
    ["API", ({ apiVersion }) => apiVersion],
    ["METHOD", methodText],
    ["LABELS", ({ labels }) => labelText(labels)],
  ],
});

export const workers = defineResource({
  names: ["workers", "worker"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListWorkers, at)).page),
      filters,
    ),
  key: ({ name, startedAt }) => `${name} ${startedAt}`,
  columns: [
    ["NAME", ({ name }) => name],
    ["ALIVE", ({ alive }) => (alive ? "yes" : "no")],
    ["CLUSTERS", (worker) => worker.clusters.totalCount],
    ["LAST-SEEN", ({ seenAt }) => age(seenAt)],
    ["AGE", ({ startedAt }) => age(startedAt)],
  ],
  wide: [
    ["HOST", ({ hostname }) => hostname],
    ["PROBLEM", ({ problem }) => problem ?? ""],
  ],
});
