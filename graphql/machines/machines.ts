import { holdTraits } from "../../src/core/brakes/index.ts";
import { faultStartOf } from "../../src/core/judge/fault-start.ts";
import { lifecycleOf } from "../../src/core/judge/lifecycle.ts";
import { clockWarnings } from "../../src/core/judge/node-clock.ts";
import { quorumsOf } from "../../src/core/judge/quorum.ts";
import { traitsOf } from "../../src/core/steps/index.ts";
import { scopeOf } from "../../src/services/caller.ts";
import { currentDecision } from "../../src/services/health/unrecorded.ts";
import { readHoldFinder } from "../../src/services/machines/holds.ts";
import { findMachine, pageMachines } from "../../src/services/machines/read.ts";
import { mayOverride } from "../../src/services/remediations/overrides.ts";
import { inScope } from "../../src/services/scope.ts";
import { upperCase } from "../enums.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, machineKeyText, withClusterKey } from "../ids.ts";
import { defineLoader } from "../loader.ts";
import { loadPolicyVersion } from "../policies/loaders.ts";

const loadHoldFinder = defineLoader(async (context) => new Map([["all", await readHoldFinder(context)]]));

export const machineResolvers: Resolvers = {
  Query: {
    machines: (_, args, context) => pageMachines(context, withClusterKey(args.filter), args.orderBy, args),
    machine: (_, { name, cluster }, context) => findMachine(context, name, cluster ?? null),
  },
  Cluster: {
    machines: ({ id }, args, context) => pageMachines(context, { ...args.filter, clusterId: id }, args.orderBy, args),
  },
  Machine: {
    decision: (machine, _args, context) => currentDecision(context, machine),
    viewerOverrides: ({ decision, cluster }, _args, { caller }) =>
      [...new Set(decision.holds.map(({ code }) => code))].filter((code) => mayOverride(caller, cluster.labels, code)),
    viewerCanReset: ({ decision, cluster, goneAt }, _args, { caller }) =>
      goneAt === null &&
      decision.holds.some(({ code }) => holdTraits(code).endsOnReset) &&
      inScope(scopeOf(caller, "OPERATOR"), cluster.labels),
    id: (machine) => globalId("Machine", machineKeyText(machine)),
    namespace: ({ observation }) => observation.machine.namespace,
    standIn: ({ observation }) => observation.machine.standIn,
    labels: ({ observation }) => observation.machine.labels,
    pool: ({ observation }) => observation.machine.pool,
    controlPlane: ({ observation, memory }) => quorumsOf(observation, memory.quorums).length > 0,
    lifecycle: ({ observation, memory }) => lifecycleOf(observation, memory),
    warnings: ({ observation: { machine, node } }) => [
      ...(machine.pairingDoubt === undefined ? [] : [machine.pairingDoubt]),
      ...clockWarnings(node),
    ],
    kubernetesVersion: ({ observation }) => observation.machine.kubernetesVersion,
    createdAt: ({ observation }) => observation.machine.createdAt,
    deletingSinceAt: ({ observation }) => observation.machine.deletingSince,
    conditions: ({ observation }) => observation.machine.conditions,
    nodeName: ({ observation }) => observation.machine.nodeName,
    repairer: ({ observation }) => observation.machine.repairer,
    handOver: ({ observation }) => observation.machine.handOver,
    nodePresence: ({ observation }) => upperCase(observation.node.kind),
    node: ({ observation: { node } }) => (node.kind === "present" ? node.facts : null),
    verdict: ({ verdict, observation, goneAt, cluster }) => ({
      ...verdict,
      faultSinceAt: faultStartOf(verdict, observation),
      observedAt: goneAt ?? cluster.observedAt,
    }),
    operatorHolds: async (machine, _args, context) => (await loadHoldFinder(context, "all"))?.(machine) ?? [],
  },
  KubernetesNode: { silentSinceAt: ({ silentSince }) => silentSince ?? null },
  CheckVerdict: {
    kind: ({ source }) => upperCase(source.kind),
    name: ({ source }) => source.name,
    origin: ({ source }) => source.origin,
    version: ({ source }) => (source.kind === "policy" ? source.version : null),
    policyVersion: ({ source }, _, context) => (source.kind === "policy" ? loadPolicyVersion(context, source) : null),
  },
  Readiness: { ready: ({ status }) => status === "True" },
  Repairer: {
    kind: (repairer) => (repairer.kind === "owner" ? repairer.ownerKind : null),
    name: (repairer) => (repairer.kind === "owner" ? repairer.ownerName : null),
  },
  HandOver: { progress: ({ progress }) => upperCase(progress) },
  RepairStep: { action: ({ action }) => upperCase(action), target: (step) => traitsOf(step).target },
};
