import { createHash } from "node:crypto";
import { isRecord } from "../../core/json.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { ClassTarget, PolicySpec } from "../../core/model/policy.ts";
import { formatSelector } from "../../core/selector.ts";
import { impliesSelector } from "../../core/selector-implies.ts";
import { joinName } from "../../manifests/dialects/dialect.ts";
import { nameProblem, validatePolicySpec } from "../../manifests/validate.ts";
import type { Db } from "../../store/database.ts";
import { findPolicies, listPolicyReach, lockPolicies, type PolicyRecord } from "../../store/policies.ts";
import type { Scope } from "../../store/scope.ts";
import { type ChangeContext, requireRole } from "../caller.ts";
import { change } from "../change.ts";
import { refusal } from "../errors.ts";
import { applyDrafts, type EditInput } from "../policies/apply.ts";
import type { AppliedManifests } from "../policies/changes.ts";
import { invalid } from "../policies/drafts.ts";
import { archiveLocked } from "../policies/lifecycle.ts";
import { confinesPolicy } from "../policies/visibility.ts";

interface PartInput extends EditInput {
  target: {
    name: string;
    namespace?: string | null;
    controlPlane?: boolean | null;
    machineDeploymentClass?: string | null;
  };
  clusterSelector?: LabelSelector | null;
}

interface DefaultInput extends PartInput {
  spec: unknown;
  policyName?: string | null;
  expectedVersion?: number | null;
}

/** Edits the part's present default, whatever it is named, since a second one beside it would be a tie. */
export function setClassDefault(context: ChangeContext, input: DefaultInput): Promise<AppliedManifests> {
  const scope = requireRole(context.caller, "OPERATOR");
  const target = readTarget(input);
  const selector = input.clusterSelector ?? {};
  if (!isRecord(input.spec) || "clusterClass" in input.spec || "clusterSelector" in input.spec) {
    throw refusal("INVALID", "spec", "The spec must be an object with neither clusterClass nor clusterSelector in it.");
  }
  const placed = {
    ...input.spec,
    clusterClass: target,
    ...(formatSelector(selector) && { clusterSelector: selector }),
  };
  const result = validatePolicySpec(placed);
  if (result.kind === "invalid") throw invalid(result.errors);

  return change(context, "clusterClassDefaultSet", input, async (tx, effects) => {
    const present = (await lockDefaults(tx, scope, target, selector)).find(
      (policy) => specOf(policy).clusterClass?.namespace === target.namespace,
    );
    const name = input.policyName ?? present?.name ?? defaultName(target, selector);
    const badName = nameProblem(name);
    if (badName) throw refusal("INVALID", "policyName", `The name ${badName}`);
    const draft = { name, spec: result.spec, file: null, line: null, imported: true };
    const version = input.expectedVersion ?? null;
    const options = { ...input, expectedVersions: version === null ? [] : [{ policy: name, version }] };
    return applyDrafts(tx, context, effects, { policies: [draft], warnings: result.warnings }, options);
  });
}

export function clearClassDefault(context: ChangeContext, input: PartInput): Promise<AppliedManifests> {
  const scope = requireRole(context.caller, "OPERATOR");
  const target = readTarget(input);
  return change(context, "clusterClassDefaultClear", input, async (tx, effects) => {
    const defaults = await lockDefaults(tx, scope, target, input.clusterSelector ?? null);
    if (defaults.length === 0) {
      throw refusal(
        "NOT_FOUND",
        "target",
        `This part of ClusterClass ${target.name} has no default policy that you may change.`,
      );
    }
    return archiveLocked(tx, context, effects, defaults, input);
  });
}

function readTarget({ target: { name, namespace, controlPlane, machineDeploymentClass } }: PartInput): ClassTarget {
  const place = { name, ...(namespace && { namespace }) };
  if (controlPlane && !machineDeploymentClass) return { ...place, controlPlane };
  if (machineDeploymentClass && !controlPlane) return { ...place, machineDeploymentClass };
  throw refusal("INVALID", "target", "Give exactly one of controlPlane and machineDeploymentClass.");
}

/** The part's defaults that the caller may edit; given a selector, those that have an equivalent one. */
async function lockDefaults(
  tx: Db,
  scope: Scope,
  target: ClassTarget,
  selector: LabelSelector | null,
): Promise<PolicyRecord[]> {
  await lockPolicies(tx);
  const named = await listPolicyReach(tx, { archived: false, clusterClass: target.name });
  const editable = named.filter((policy) => confinesPolicy(scope, policy)).map(({ name }) => name);
  return (await findPolicies(tx, editable)).filter((policy) => {
    const { clusterClass, clusterSelector = {} } = specOf(policy);
    return (
      clusterClass?.machineDeploymentClass === target.machineDeploymentClass &&
      (target.namespace === undefined || clusterClass?.namespace === target.namespace) &&
      (selector === null || (impliesSelector(selector, clusterSelector) && impliesSelector(clusterSelector, selector)))
    );
  });
}

function specOf({ active, latest }: PolicyRecord): PolicySpec {
  return (active ?? latest).spec;
}

function defaultName({ name, namespace, machineDeploymentClass }: ClassTarget, selector: LabelSelector): string {
  const narrowing = formatSelector(selector);
  const suffix = narrowing && createHash("sha256").update(narrowing).digest("hex").slice(0, 6);
  return joinName(...[namespace ?? "", name, machineDeploymentClass ?? "control-plane", suffix].filter(Boolean));
}
