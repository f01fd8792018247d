import { qualifiedName } from "../../core/cluster-names.ts";
import { CLUSTER_LABEL, type Mode, NAMESPACE_LABEL } from "../../core/model/basics.ts";
import type { ObservationMethod } from "../../providers/contract.ts";
import type { ClusterView } from "../../store/cluster-reads.ts";
import type { Db } from "../../store/database.ts";
import {
  lockRegistrations,
  readmitCluster,
  setClusterOverrides,
  startRemovingCluster,
  startRemovingRegistration,
} from "../../store/registrations.ts";
import type { Filter } from "../../store/sql.ts";
import {
  type Caller,
  type ChangeContext,
  type CredentialsContext,
  requireFleetRole,
  requireRole,
  scopeOf,
} from "../caller.ts";
import { type ChangeOptions, change, type Effects, earlierResult } from "../change.ts";
import { uncheckedOnRemoval } from "../coverage/removal.ts";
import { Refusal, refusal } from "../errors.ts";
import { type HandBackOptions, throughHandBack } from "../guard/hand-back.ts";
import { optionalText, requireVersion } from "../inputs.ts";
import { auditedCount, type GateOptions } from "../previews/gate.ts";
import { inheritedModeOf } from "./describe.ts";
import { writeSettings } from "./gated-settings.ts";
import { checkedInterval, editedLabels, type LabelsInput, orKept } from "./inputs.ts";
import { requireCluster, requireActive } from "./require.ts";
import { type RemoveInput, registrationOf, removalWarnings } from "./registration.ts";
import { needsMore, storedAccess, probeTarget } from "./probe.ts";

export type ClusterUpdateInput = ChangeOptions &
  GateOptions &
  HandBackOptions &
  LabelsInput &
  Filter<{ mode: Mode; method: ObservationMethod; pollIntervalSeconds: number; reason: string }> & {
    id: number;
    expectedVersion?: number | null;
  };

export interface ClusterOutcome {
  cluster: ClusterView;
  warnings: string[];
}

export async function editCluster(context: CredentialsContext, input: ClusterUpdateInput): Promise<ClusterOutcome> {
  // Labels decide whose a cluster is, and whose budget it spends.
  if (input.setLabels || input.removeLabels) requireFleetRole(context.caller, "ADMIN");
  else requireRole(context.caller, "ADMIN");
  const earlier = await earlierResult<ClusterOutcome>(context, "clusterUpdate", input);
  if (earlier) return earlier;
  const warnings = await probePermissions(context, input);

  return change(context, "clusterUpdate", input, async (tx, effects) => {
    const before = await lockCluster(tx, context.caller, input.id);
    requireActive(before, "id");
    requireVersion(`Cluster ${before.name}`, before.settingsVersion, input.expectedVersion);
    const after = {
      labels: editedLabels(before.overrides.labels, input),
      mode: orKept(input.mode, before.overrides.mode),
      method: orKept(input.method, before.overrides.method),
      pollIntervalSeconds: checkedInterval(orKept(input.pollIntervalSeconds, before.overrides.pollIntervalSeconds)),
    };
    const identity = { [CLUSTER_LABEL]: before.name, [NAMESPACE_LABEL]: before.namespace };
    const { condemnedCount, notices } = await writeSettings(tx, context, { ...before, identity }, input, () =>
      setClusterOverrides(tx, before, after),
    );
    const cluster = await requireCluster(tx, context.caller, "ADMIN", input.id, "id");
    const what = cluster.mode === before.mode ? "was changed" : `was put in ${cluster.mode.toLowerCase()} mode`;
    announce(effects, cluster, what, input.reason, {
      before: before.overrides,
      after,
      ...auditedCount(condemnedCount),
    });
    const inherited = (input.removeLabels ?? []).filter(
      (key) => Object.hasOwn(cluster.labels, key) && !Object.hasOwn(after.labels, key),
    );
    const kept = inherited.map(
      (key) => `The label ${key} stays: it comes from the Cluster object or the registration.`,
    );
    return { cluster, warnings: [...warnings, ...kept, ...notices] };
  });
}

export function removeCluster(context: ChangeContext, input: RemoveInput): Promise<ClusterOutcome> {
  requireRole(context.caller, "ADMIN");
  return change(context, "clusterRemove", input, async (tx, effects) => {
    const before = await lockCluster(tx, context.caller, input.id);
    if (before.lifecycle === "REMOVED") requireActive(before, "id");
    const force = input.force ?? false;
    const { notices } = await throughHandBack(
      tx,
      { registrationNames: [before.registrationName], now: context.now },
      input,
      () =>
        before.discovered
          ? startRemovingCluster(tx, before.id, force)
          : startRemovingRegistration(tx, before.registrationId, force),
    );
    announce(effects, before, "is being removed", input.reason, { force });
    return {
      cluster: await requireCluster(tx, context.caller, "ADMIN", input.id, "id"),
      warnings: [...(await uncheckedOnRemoval(tx, { clusterId: before.id })), ...notices, ...removalWarnings(force)],
    };
  });
}

export function restoreCluster(context: ChangeContext, input: Omit<RemoveInput, "force">): Promise<ClusterOutcome> {
  requireFleetRole(context.caller, "ADMIN");
  return change(context, "clusterRestore", input, async (tx, effects) => {
    const cluster = await lockCluster(tx, context.caller, input.id);
    const registration = await registrationOf(tx, cluster.registrationId);
    if (!cluster.excluded || cluster.lifecycle !== "REMOVED" || registration.lifecycle !== "ACTIVE") {
      const message =
        "Only a cluster that a person removed, once that is done and while its registration stands, can be restored.";
      throw refusal("WRONG_STATE", "id", message);
    }
    await readmitCluster(tx, cluster);
    announce(effects, cluster, "is being restored", input.reason, {});
    return { cluster, warnings: [] };
  });
}

async function lockCluster(tx: Db, caller: Caller, id: number): Promise<ClusterView> {
  await lockRegistrations(tx, (await requireCluster(tx, caller, "ADMIN", id, "id")).registrationId);
  return requireCluster(tx, caller, "ADMIN", id, "id");
}

/** Returns the trial's warnings. */
export async function probePermissions(context: CredentialsContext, input: ClusterUpdateInput): Promise<string[]> {
  if (input.mode === undefined && input.method === undefined) return [];
  const cluster = await requireCluster(context.database, context.caller, "ADMIN", input.id, "id");
  requireActive(cluster, "id");
  const { id, name, namespace, ...inherited } = await registrationOf(context.database, cluster.registrationId);
  const needs = {
    mode: orKept(input.mode, cluster.overrides.mode) ?? inheritedModeOf(cluster),
    method: orKept(input.method, cluster.overrides.method) ?? inherited.method,
    guard: cluster.guard,
  };
  if (!needsMore(cluster, needs)) return [];
  const trial = probeTarget(
    context.settings,
    { name, namespace, access: (await storedAccess(context, id)).access, registeredAs: inherited.provider },
    needs,
  );
  if (scopeOf(context.caller, "VIEWER").kind === "fleet") return (await trial).warnings;
  // The trial covers the whole registration, so what it says may name other clusters.
  await trial.catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw refusal(
      "REFUSED",
      null,
      "The stored credentials failed a trial for this change. A fleet-wide operator can see why.",
    );
  });
  return [];
}

export function announce(
  effects: Effects,
  cluster: ClusterView,
  what: string,
  reason: string | null | undefined,
  details: object,
): void {
  const clusterId = cluster.id;
  effects.audit({
    subject: `cluster/${qualifiedName(cluster)}`,
    clusterId,
    reason: optionalText(reason, "reason"),
    details,
  });
  effects.bump("clusters");
  const message = `Cluster ${cluster.name} ${what} by ${effects.actor}.`;
  effects.emit({ type: "CLUSTER_CHANGED", message, clusterId });
}
