import { z } from "zod";
import {
  countDeliveries,
  type NativeDelivery,
  type NativeDeliveryFilter,
  listClassDeliveries,
  listDeliveries,
  type NamedClassDelivery,
  requestRestores,
  setTakeOver,
} from "../../store/native-deliveries.ts";
import { findPolicy, lockPolicies } from "../../store/policies.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import type { Filter } from "../../store/sql.ts";
import { loadManagedClusters } from "../../store/cluster-statuses.ts";
import { type ChangeContext, type ReadContext, readerOf, requireFleetRole, requireRole } from "../caller.ts";
import { type ChangeOptions, change } from "../change.ts";
import { refusal } from "../errors.ts";
import { optionalText, requireText } from "../inputs.ts";
import { type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";
import { unwritableUser, usesClass } from "./class-users.ts";

export function readDeliveries(
  context: ReadContext,
  args: NativeDeliveryFilter & PageArguments,
): Promise<Page<NativeDelivery>> {
  const scope = requireRole(context.caller, "VIEWER");
  return readPage<NativeDelivery, [string, number]>(args, {
    key: z.tuple([z.string(), z.int32()]),
    keyOf: ({ policyName, clusterId }) => [policyName, clusterId],
    read: (after, limit) => listDeliveries(readerOf(context), scope, args, { after, limit }),
    count: () => countDeliveries(readerOf(context), scope, args),
  });
}

export async function readClassDeliveries(
  context: ReadContext,
  { policy, ...page }: Filter<{ policy: string }> & PageArguments,
): Promise<Page<NamedClassDelivery>> {
  requireFleetRole(context.caller, "VIEWER");
  const keyOf = ({ policyName, management, namespace, className }: NamedClassDelivery): string =>
    [policyName, management, namespace, className].join(" ");
  return pageOfList(page, await listClassDeliveries(context.database, { policy }), keyOf);
}

export async function restoreDeliveries(
  context: ChangeContext,
  input: { policy: string; clusterId: number | null } & ChangeOptions,
): Promise<{ count: number }> {
  const scope = requireRole(context.caller, "ADMIN");
  const policy = requireText(input.policy, "policy");
  const { clusterId } = input;
  return change(context, "nativeDeliveryRestore", input, async (tx, effects) => {
    const count = await requestRestores(tx, scope, { policy, clusterId, states: ["DRIFTED", "CONFLICT"] });
    if (count === 0) throw refusal("NOT_FOUND", "policy", `No such delivery of ${policy} has drifted or conflicts.`);
    effects.audit({ subject: `policy/${policy}`, clusterId, details: { count } });
    effects.bump("rules");
    return { count };
  });
}

export async function takeOverClasses(
  context: ChangeContext,
  input: { policy: string } & Filter<{ management: string; namespace: string }> & ChangeOptions,
): Promise<{ classes: NamedClassDelivery[] }> {
  requireFleetRole(context.caller, "ADMIN");
  const policy = requireText(input.policy, "policy");
  const filter = {
    policy,
    management: optionalText(input.management, "management"),
    namespace: optionalText(input.namespace, "namespace"),
  };
  return change(context, "clusterClassTakeOver", input, async (tx, effects) => {
    await lockPolicies(tx);
    const active = (await findPolicy(tx, policy))?.active;
    if (active?.spec.delivery !== "Native" || !active.spec.clusterClass) {
      throw refusal("NOT_FOUND", "policy", `No class default named ${policy} is active with Native delivery.`);
    }
    if ((await runningRollouts(tx, [policy])).length > 0) {
      throw refusal(
        "WRONG_STATE",
        "policy",
        `A rollout of ${policy} is under way, and a class reaches every wave at once.`,
      );
    }
    const classes = (await listClassDeliveries(tx, filter)).filter(({ state }) => state !== "IN_CLASS");
    if (classes.length === 0)
      throw refusal("NOT_FOUND", "policy", `No ClusterClass is left for ${policy} to take over.`);
    for (const each of classes) {
      const clusters = await loadManagedClusters(tx, each.registrationId);
      const obstacle = unwritableUser(clusters.filter((cluster) => usesClass(cluster, each)));
      if (obstacle !== null)
        throw refusal("REFUSED", "policy", `${each.namespace}/${each.className} cannot be written: ${obstacle}`);
      await setTakeOver(tx, each, active.version);
    }
    const names = classes.map(({ management, namespace, className }) => `${management}/${namespace}/${className}`);
    effects.audit({ subject: `policy/${policy}`, details: { version: active.version, classes: names } });
    effects.bump("rules");
    return { classes: classes.map((each) => ({ ...each, takeOver: active.version })) };
  });
}
