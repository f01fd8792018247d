import type { PolicySpec } from "../../core/model/policy.ts";
import { formatSelector } from "../../core/selector.ts";
import type { Problem } from "../../manifests/problem.ts";
import { nativeProblems } from "../../providers/cluster-api/native/expressible.ts";
import type { Db } from "../../store/database.ts";
import { lockPolicies, type PolicyRecord, type VersionRecord } from "../../store/policies.ts";
import { runningRollouts } from "../../store/rollouts.ts";
import { type ActorContext, requireRole } from "../caller.ts";
import { refusal, type UserError } from "../errors.ts";
import { readNote } from "../inputs.ts";
import { confines } from "../scope.ts";
import { resolveDrafts, sameVersion, versionNumber } from "./bases.ts";
import { errorAt, type PolicyDraft, problemAt } from "./drafts.ts";
import { requireAdminToHandOver, requireAdminToLoosen } from "./loosening.ts";
import { confinesPolicy } from "./visibility.ts";

/** Names exactly one of a policy and a budget. */
interface ExpectedVersion {
  policy?: string | null;
  budget?: string | null;
  version: number;
}

export interface EditOptions {
  note?: string | null;
  expectedVersions?: readonly ExpectedVersion[] | null;
  allowScopeChange?: boolean | null;
}

/** The version that a draft comes to: a new one, or a stored one with the same content. */
export interface PolicyPlan {
  existing: PolicyRecord | null;
  version: VersionRecord;
  created: boolean;
}

export interface Planned<Plan> {
  plans: Plan[];
  errors: UserError[];
  warnings: Problem[];
}

/** Locks the policies and works out what storing the drafts would do, to those that extend them too. It writes nothing. */
export async function planPolicies(
  tx: Db,
  context: ActorContext,
  given: readonly PolicyDraft[],
  options: EditOptions,
): Promise<Planned<PolicyPlan>> {
  const scope = requireRole(context.caller, "OPERATOR");
  const stamp = { author: context.caller.name, note: readNote(options.note) };
  await lockPolicies(tx);
  const { drafts, stored, errors, warnings } = await resolveDrafts(tx, scope, given);
  const names = drafts.map((draft) => draft.name);
  const rolling = new Set((await runningRollouts(tx, names)).map((rollout) => rollout.policyName));
  const expected = expectationsOf(options, "policy", given);
  const planned: Planned<PolicyPlan> = { plans: [], errors, warnings };

  for (const draft of drafts) {
    const existing = stored.get(draft.name) ?? null;
    if (!confines(scope, draft.spec.clusterSelector)) {
      planned.errors.push(outOfScope(draft));
    } else if (existing !== null && !confinesPolicy(scope, existing)) {
      planned.errors.push(nameTaken(draft));
    } else {
      await requireAdminToLoosen(tx, context.caller, draft, existing);
      planned.errors.push(...undeliverable(draft));
      if (rolling.has(draft.name)) planned.errors.push(rolloutRunning(draft));
      planned.errors.push(...versionConflict("HealthPolicy", draft, existing?.latest, expected.get(draft.name)));
      const move = scopeChange(draft, existing);
      if (move !== null && draft.imported && !options.allowScopeChange) {
        const fix = `Give it another name${draft.line === null ? "" : ", or allow the change of scope"}.`;
        planned.errors.push({ code: "REFUSED", ...move, fix });
      } else if (move !== null) {
        planned.warnings.push(move);
      }
      planned.plans.push(planVersion(draft, existing, { ...stamp, createdAt: context.now() }));
    }
  }
  const saved = planned.plans.map(({ version }) => version);
  if (planned.errors.length === 0) await requireAdminToHandOver(tx, context.caller, names, saved);
  return planned;
}

function planVersion(
  { name, spec }: PolicyDraft,
  existing: PolicyRecord | null,
  stamp: Pick<VersionRecord, "author" | "note" | "createdAt">,
): PolicyPlan {
  const same = sameVersion(existing, spec);
  if (same) return { existing, version: same, created: false };
  return { existing, version: { name, version: versionNumber(existing, spec), spec, ...stamp }, created: true };
}

/** By name. An expectation that guards nothing is refused, as it is most likely a misspelt name. */
export function expectationsOf(
  { expectedVersions }: EditOptions,
  kind: "policy" | "budget",
  drafts: readonly { name: string }[],
): Map<string, number> {
  const given = new Set(drafts.map(({ name }) => name));
  const expected = new Map<string, number>();
  for (const each of expectedVersions ?? []) {
    if (!each.policy === !each.budget)
      throw refusal("INVALID", "expectedVersions", "Give exactly one of policy and budget.");
    const name = each[kind];
    if (!name) continue;
    if (!given.has(name)) throw refusal("INVALID", "expectedVersions", `The files hold no ${kind} named ${name}.`);
    expected.set(name, each.version);
  }
  return expected;
}

export function versionConflict(
  kind: "HealthPolicy" | "RemediationBudget",
  draft: Parameters<typeof errorAt>[1],
  stored: { version: number; author?: string } | null | undefined,
  expected: number | null | undefined,
): UserError[] {
  if (expected === null || expected === undefined || expected === (stored?.version ?? 0)) return [];
  if (expected === 0) {
    const message = `${kind} ${draft.name} exists already, at version ${stored?.version}.`;
    return [errorAt("VERSION_CONFLICT", draft, "expectedVersion", message, "Choose another name, or edit that one.")];
  }
  const by = stored?.author === undefined ? "" : `, by ${stored.author}`;
  const state = stored ? `is at version ${stored.version}${by}` : "does not exist";
  const message = `${kind} ${draft.name} ${state}, but the edit expects version ${expected}.`;
  return [errorAt("VERSION_CONFLICT", draft, "expectedVersion", message, "Read it again and redo the edit.")];
}

/** With a base, the field may be written elsewhere than in the file at hand, so the policy is named. */
export function undeliverable(draft: PolicyDraft): UserError[] {
  const whose = draft.spec.extends
    ? ` (in HealthPolicy ${draft.name}, with what it takes from ${draft.spec.extends})`
    : "";
  return nativeProblems(draft.spec).map(({ field, message, fix }) =>
    errorAt("INVALID", draft, field, message + whose, fix),
  );
}

export function rolloutRunning(draft: Parameters<typeof errorAt>[1]): UserError {
  const message = `A rollout of HealthPolicy ${draft.name} is under way.`;
  return errorAt("WRONG_STATE", draft, "metadata.name", message, "Wait for it to end, or abort it.");
}

export function outOfScope(draft: Parameters<typeof errorAt>[1], field = "spec.clusterSelector"): UserError {
  const message = `${draft.name} could select clusters that you may not change.`;
  return errorAt("REFUSED", draft, field, message, "Include the selector of your grant in it.");
}

export function nameTaken(draft: Parameters<typeof errorAt>[1]): UserError {
  return errorAt("ALREADY_EXISTS", draft, "metadata.name", `The name ${draft.name} is taken.`, "Choose another.");
}

/** Two clusters often have checks of the same name, and importing the second would take the first one's away. */
function scopeChange(draft: PolicyDraft, existing: PolicyRecord | null): Problem | null {
  if (!existing?.active) return null;
  const [before, after] = [describeScope(existing.active.spec), describeScope(draft.spec)];
  if (before === after) return null;
  const message = `HealthPolicy ${draft.name} is for ${before}; this version replaces it with one for ${after}.`;
  return problemAt(draft, "metadata.name", message);
}

function describeScope({ clusterSelector, clusterClass }: PolicySpec): string {
  const matchLabels = Object.fromEntries(
    Object.entries(clusterSelector?.matchLabels ?? {}).toSorted(([a], [b]) => (a < b ? -1 : 1)),
  );
  const selector = formatSelector({ ...clusterSelector, matchLabels });
  const clusters = selector === "" ? "every cluster" : `clusters with ${selector}`;
  if (clusterClass === undefined) return clusters;
  const { name, namespace, machineDeploymentClass = "control plane" } = clusterClass;
  return `${clusters} of ClusterClass ${namespace === undefined ? name : `${namespace}/${name}`} (${machineDeploymentClass})`;
}
