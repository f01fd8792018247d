import type { MirroredCheck } from "../../core/model/facts.ts";
import { joinName } from "../../manifests/dialects/dialect.ts";
import type { Problem } from "../../manifests/problem.ts";
import { nameProblem, validatePolicySpec } from "../../manifests/validate.ts";
import { type ClusterChecks, listClusterChecks } from "../../store/cluster-checks.ts";
import type { Scope } from "../../store/scope.ts";
import { type ChangeContext, requireRole } from "../caller.ts";
import { change } from "../change.ts";
import { BUILT_IN_LABELS } from "../clusters/inputs.ts";
import { refusal } from "../errors.ts";
import { narrowToScope } from "./visibility.ts";
import { applyDrafts, type EditInput } from "./apply.ts";
import type { AppliedManifests } from "./changes.ts";
import { type Drafts, invalid } from "./drafts.ts";

export interface Adoption extends EditInput {
  clusterId: number;
  checks?: readonly string[] | null;
  namePrefix?: string | null;
}

const SEPARATE_TIMERS =
  "The original runs one timer for all faults. The policy times each condition alone, and a deleted Node counts at once.";

/** Copies a cluster's own checks into policies for that cluster alone. Nothing is written to the cluster. */
export function adoptChecks(context: ChangeContext, input: Adoption): Promise<AppliedManifests> {
  const scope = requireRole(context.caller, "OPERATOR");
  return change(context, "clusterChecksAdopt", input, async (tx, effects) => {
    const [cluster] = await listClusterChecks(tx, [scope], [input.clusterId]);
    if (!cluster) throw refusal("NOT_FOUND", "clusterId", "There is no such cluster.");
    const drafts = draftsOf(
      cluster,
      chosenChecks(cluster, input.checks ?? null),
      input.namePrefix ?? cluster.name,
      scope,
    );
    return applyDrafts(tx, context, effects, drafts, input);
  });
}

function chosenChecks({ name, mirroredChecks }: ClusterChecks, names: readonly string[] | null): MirroredCheck[] {
  const own = mirroredChecks.filter(({ deliveredPolicy }) => deliveredPolicy === null);
  const unknown = names?.find((wanted) => !own.some((check) => check.name === wanted));
  if (unknown !== undefined)
    throw refusal("NOT_FOUND", "checks", `Cluster ${name} has no check of its own named ${unknown}.`);
  const chosen = own.filter((check) => (names ? names.includes(check.name) : !check.paused));
  if (chosen.length === 0)
    throw refusal("WRONG_STATE", "clusterId", `Cluster ${name} has no check of its own to adopt.`);
  return chosen;
}

function draftsOf(cluster: ClusterChecks, checks: MirroredCheck[], prefix: string, scope: Scope): Drafts {
  const identity = Object.entries(cluster.labels).filter(([key]) => BUILT_IN_LABELS.includes(key));
  const clusterSelector = narrowToScope(scope, { matchLabels: Object.fromEntries(identity) }, cluster.labels);
  const drafts: Drafts = { policies: [], budgets: [], warnings: [] };
  const errors: Problem[] = [];
  for (const { origin: file, ...check } of checks) {
    // Cluster API names the checks of a topology after their cluster already.
    const name = check.name.startsWith(`${prefix}-`) ? joinName(check.name) : joinName(prefix, check.name);
    const result = validatePolicySpec(
      {
        clusterSelector,
        selector: check.selector,
        checks: check.checks,
        remediation: check.remediation,
      },
      { imported: true },
    );
    const clash = drafts.policies.some((draft) => draft.name === name) ? "is that of another of these checks" : null;
    const badName = nameProblem(name) ?? clash;
    if (badName)
      errors.push({ file, line: null, field: "namePrefix", message: `The name ${name} ${badName}`, fix: null });
    if (result.kind === "invalid") {
      errors.push(...result.errors.map((problem) => ({ ...problem, file })));
      continue;
    }
    drafts.policies.push({ name, spec: result.spec, file, line: null, imported: true });
    drafts.warnings.push(
      ...result.warnings.map((problem) => ({ ...problem, file })),
      ...[...check.warnings, ...(check.sharedTimeoutSeconds === null ? [] : [SEPARATE_TIMERS])].map((message) => ({
        file,
        line: null,
        field: null,
        message,
        fix: null,
      })),
    );
  }
  if (errors.length > 0) throw invalid(errors);
  return drafts;
}
