import { CLOSED_REMEDIATION_STATES, OPEN_REMEDIATION_STATES } from "../../core/model/remediation.ts";
import { LIFTER_LABELS } from "../../display/holds.ts";
import { request } from "../client.ts";
import { age, relative, stateCell, versioned } from "../format.ts";
import {
  FindRemediation,
  type HoldFragment,
  ListHolds,
  ListRemediations,
  type RemediationFilter,
  type RemediationFragment,
} from "../generated/operations.ts";
import { isRemediationId, optionalClusterId } from "../lookups.ts";
import { readPages, whole } from "../paging.ts";
import { enumValues, typed } from "../words.ts";
import { defineResource, type Resource } from "./resource.ts";

const STATE_GROUPS = new Map<string, readonly string[]>([
  ["open", OPEN_REMEDIATION_STATES],
  ["closed", CLOSED_REMEDIATION_STATES],
]);

function remediationResource(names: [string, string, ...string[]], narrowing: RemediationFilter): Resource {
  return defineResource<RemediationFragment>({
    names,
    filters: ["name", "selector", "cluster", "state", "policy", "since", "until", "all"],
    async list(filters, limit) {
      const { name, selector, cluster, state, policy, since, until } = filters;
      const byId =
        name !== undefined && isRemediationId(name) ? (await request(FindRemediation, { id: name })).remediation : null;
      if (byId) return whole([byId]);
      const states = enumValues(
        "RemediationState",
        state?.flatMap((word) => STATE_GROUPS.get(typed(word)) ?? word),
      );
      const filter = {
        machineName: name,
        clusterSelector: selector,
        cluster,
        states,
        policy,
        sinceAt: since,
        untilAt: until,
        ...narrowing,
      };
      return readPages(async (at) => (await request(ListRemediations, { filter, ...at })).page, limit);
    },
    key: ({ id }) => id,
    defaultLimit: 50,
    columns: [
      ["ID", ({ uid }) => uid],
      ["CLUSTER", ({ cluster }) => cluster.displayName],
      ["MACHINE", ({ machineName }) => machineName],
      ["STATE", ({ state }) => stateCell(state)],
      ["AGE", ({ proposedAt }) => age(proposedAt)],
      ["MESSAGE", ({ message }) => message],
    ],
    wide: [
      ["REASON", ({ reason }) => reason],
      ["POLICY", ({ policyName, policyVersionNumber }) => policyName && versioned(policyName, policyVersionNumber)],
      ["REQUESTED-BY", ({ requestedBy }) => requestedBy],
      ["APPROVED-BY", ({ approvedBy }) => approvedBy],
      ["REPLACEMENT", ({ replacementName }) => replacementName],
    ],
  });
}

export const remediations = remediationResource(["remediations", "remediation", "repairs", "repair"], {});
export const approvals = remediationResource(["approvals", "approval"], { awaitingApproval: true });

export function holdTargetText({ cluster, clusterSelector, pool, machine, zone, selector }: HoldFragment): string {
  const parts = [
    selector && `machines with ${selector}`,
    zone && `zone/${zone}`,
    pool && `pool/${pool}`,
    machine && `machine/${machine.name}`,
  ].filter(Boolean);
  if (cluster)
    return parts.length > 0 ? [...parts, cluster.displayName].join(" in ") : `cluster/${cluster.displayName}`;
  return [...parts, ...(clusterSelector ? [`clusters with ${clusterSelector}`] : [])].join(" in ") || "fleet";
}

export const holds = defineResource({
  names: ["holds", "hold"],
  filters: ["cluster", "all"],
  async list({ cluster, all }, limit) {
    const filter = { clusterId: await optionalClusterId(cluster), includeEnded: all };
    return readPages(async (at) => (await request(ListHolds, { filter, ...at })).page, limit);
  },
  key: ({ id }) => id,
  columns: [
    ["TARGET", holdTargetText],
    ["BY", ({ actor }) => actor],
    ["AGE", ({ createdAt }) => age(createdAt)],
    ["STARTS", ({ createdAt, startsAt }) => (startsAt === createdAt ? null : relative(startsAt))],
    ["ENDS", ({ liftedAt, expiresAt }) => (liftedAt ? `lifted ${relative(liftedAt)}` : relative(expiresAt))],
    ["ALERTS", ({ silence }) => (silence ? "silenced" : null)],
    ["REASON", ({ reason }) => reason],
  ],
  wide: [
    ["LIFTABLE-BY", ({ liftableBy }) => LIFTER_LABELS[liftableBy]],
    ["ID", ({ id }) => id],
  ],
});
