import type { Db } from "../../store/database.ts";
import {
  archivePolicies,
  findPolicy,
  findPrecedingVersion,
  findVersions,
  lockPolicies,
  type PolicyRecord,
  type VersionRecord,
} from "../../store/policies.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import { type ActorContext, type Caller, type ChangeContext, requireRole } from "../caller.ts";
import { change, type Effects } from "../change.ts";
import { Refusal, refusal } from "../errors.ts";
import { readNote } from "../inputs.ts";
import { throughGate } from "../previews/gate.ts";
import { confines } from "../scope.ts";
import { applyDrafts, type EditInput } from "./apply.ts";
import { refuseOrphans } from "./bases.ts";
import { type AppliedManifests, announcePolicies, onlyPolicies, type PolicyChange } from "./changes.ts";
import type { PolicyDraft } from "./drafts.ts";
import { requireAdminForLocks, requireAdminToHandOver } from "./loosening.ts";
import { rolloutRunning, versionConflict } from "./plan.ts";
import { confinesPolicy } from "./visibility.ts";

interface PolicyEdit extends EditInput {
  name: string;
  expectedVersion?: number | null;
}

/** History only moves forward, so the old content comes back as a new version, with its own author and time. */
export function rollBackPolicy(
  context: ChangeContext,
  input: PolicyEdit & { toVersion?: number | null },
): Promise<AppliedManifests> {
  return change(context, "policyRollBack", input, async (tx, effects) => {
    const target = await rollBackTarget(
      tx,
      context.caller,
      await lockForEdit(tx, context.caller, input),
      input.toVersion ?? null,
    );
    const note = readNote(input.note) || `Roll back to version ${target.version}`;
    return applyDrafts(tx, context, effects, { policies: [draftOf(target)], warnings: [] }, { ...input, note });
  });
}

export function archivePolicy(context: ChangeContext, input: PolicyEdit): Promise<AppliedManifests> {
  return change(context, "policyArchive", input, async (tx, effects) =>
    archiveLocked(tx, context, effects, [await lockForEdit(tx, context.caller, input)], input),
  );
}

/** For policies that were read under `lockPolicies`, and that the caller may edit. */
export async function archiveLocked(
  tx: Db,
  context: ActorContext,
  effects: Effects,
  policies: readonly PolicyRecord[],
  input: EditInput,
): Promise<AppliedManifests> {
  const names = policies.filter((policy) => !isArchived(policy)).map((policy) => policy.name);
  const rolling = new Set(
    (
      await runningRollouts(
        tx,
        policies.map((policy) => policy.name),
      )
    ).map((rollout) => rollout.policyName),
  );
  const busy = policies.filter((policy) => rolling.has(policy.name));
  if (busy.length > 0) throw new Refusal(busy.map((policy) => rolloutRunning(draftOf(policy.latest))));
  const reach = { scope: requireRole(context.caller, "OPERATOR"), now: context.now };
  await refuseOrphans(tx, reach.scope, names);
  for (const { active } of policies) if (active) requireAdminForLocks(context.caller, active);
  await requireAdminToHandOver(tx, context.caller, names, []);
  const { condemnedCount } = await throughGate(tx, reach, input, () => archivePolicies(tx, names, context.now()));
  const changes = policies.map(archivalOf);
  announcePolicies(context, effects, changes, readNote(input.note), condemnedCount);
  return onlyPolicies(changes, []);
}

export function archivalOf(policy: PolicyRecord): PolicyChange {
  return {
    name: policy.name,
    outcome: isArchived(policy) ? "UNCHANGED" : "ARCHIVED",
    version: null,
    previousVersion: policy.active?.version ?? null,
    before: policy.active?.spec ?? null,
    after: null,
  };
}

/** A rollout can leave an archived policy pinned in some clusters. */
function isArchived({ archivedAt, pinned }: PolicyRecord): boolean {
  return archivedAt !== null && !pinned;
}

async function lockForEdit(tx: Db, caller: Caller, { name, expectedVersion }: PolicyEdit): Promise<PolicyRecord> {
  const scope = requireRole(caller, "OPERATOR");
  await lockPolicies(tx);
  const policy = await findPolicy(tx, name);
  if (policy === null || !confinesPolicy(scope, policy)) {
    throw refusal("NOT_FOUND", "name", `There is no HealthPolicy named ${name} that you may change.`);
  }
  const conflicts = versionConflict("HealthPolicy", draftOf(policy.latest), policy.latest, expectedVersion);
  if (conflicts.length > 0) throw new Refusal(conflicts);
  return policy;
}

async function rollBackTarget(
  tx: Db,
  caller: Caller,
  { name, active }: PolicyRecord,
  toVersion: number | null,
): Promise<VersionRecord> {
  if (toVersion === null && active === null) {
    throw refusal(
      "WRONG_STATE",
      "toVersion",
      `No version of HealthPolicy ${name} is in force; name the one to restore.`,
    );
  }
  const version = toVersion ?? (active && (await findPrecedingVersion(tx, active)));
  const [target] = version === null ? [] : await findVersions(tx, [{ name, version }]);
  if (target && confines(requireRole(caller, "OPERATOR"), target.spec.clusterSelector)) return target;
  const wanted = toVersion === null ? "earlier version" : `version ${toVersion}`;
  throw refusal("NOT_FOUND", "toVersion", `HealthPolicy ${name} has no ${wanted} to go back to.`);
}

function draftOf({ name, spec }: VersionRecord): PolicyDraft {
  return { name, spec, file: null, line: null, imported: false };
}
