import type { Labels } from "../model/basics.ts";
import type { ClusterFacts, MachineFacts, MirroredCheck } from "../model/facts.ts";
import type { PolicyVersion, TriggerIf } from "../model/policy.ts";
import type { CheckSource, CheckVerdict } from "../model/verdict.ts";
import { type CompiledPolicy, compilePolicy } from "../policy/compile.ts";
import { governingPolicies, locksOn, originOf, selectsCluster } from "../policy/govern.ts";
import { lockedLimits, underLocks } from "../policy/locks.ts";
import { compileChecks, type RuleSet } from "../policy/rules.ts";
import { DEFAULT_SETTINGS, type RepairSettings, repairSettings } from "../policy/settings.ts";
import { matchesSelector } from "../selector.ts";

/** A policy or a mirrored check, ready to judge with. */
export interface Check {
  /** Unique within a cluster. */
  key: string;
  source: CheckSource;
  /** Whether we act on it. If not, the cluster's own controller does. */
  ours: boolean;
  paused: boolean;
  ruleSet: RuleSet;
  triggerIf: TriggerIf | undefined;
  sharedTimeoutSeconds: number | null;
  /** Shared by every Machine that it finds healthy. */
  healthy: CheckVerdict;
}

/** A check of the cluster's own that we have put on standby, and enforce. */
export type GuardedCheck = Check & { settings: RepairSettings };

/** What applies to a Machine. Machines to which the same things apply share one. */
export interface Plan {
  /** The governing policies' checks, then the mirrored ones. */
  checks: Check[];
  /** More than one is a conflict. */
  policies: CompiledPolicy[];
  settings: RepairSettings;
  /** The guarded checks that select the Machine, even where a policy outranks them and they are not in `checks`. */
  standby: GuardedCheck[];
  /** The policies whose locks hold on it. */
  locks: CompiledPolicy[];
  /** A locked `triggerIf` counts every Machine that its lock holds on, however they are divided among policies. */
  lockedTriggers: Check[];
}

/** All that decides which checks select a Machine. */
export type PlannedCluster = Pick<ClusterFacts, "topology" | "mirroredChecks">;
export type PlannedMachine = Pick<MachineFacts, "labels" | "topologyPart" | "standIn">;

export interface Planner {
  checks: Check[];
  planFor(machine: PlannedMachine): Plan;
}

export function createPlanner(versions: readonly PolicyVersion[], labels: Labels, facts: PlannedCluster): Planner {
  const policies = versions
    .filter(({ spec }) => selectsCluster(spec, labels, facts.topology))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(withCheck);
  const mirrors = facts.mirroredChecks.map((each) => ({
    selector: each.selector,
    check: each.guarded ? guardedCheck(each) : mirroredCheck(each),
  }));
  const plans: Plan[] = [];
  const planFor = (machine: PlannedMachine): Plan => {
    const locks = locksOn(policies, machine, facts.topology);
    const governing = governingPolicies(policies, machine, facts.topology).map((policy) => {
      const locked = underLocks(policy, locks);
      return locked === policy ? policy : withCheck(locked);
    });
    const mirrored = machine.standIn ? [] : mirrors.filter(({ selector }) => matchesSelector(selector, machine.labels));
    const standby = mirrored.flatMap(({ check }) => (isGuarded(check) ? check : []));
    const outranked = governing.some(({ check }) => check.ours);
    const checks = [...governing, ...mirrored].flatMap(({ check }) => (outranked && isGuarded(check) ? [] : check));
    const known = plans.find((plan) => areSame(plan.checks, checks) && areSame(plan.standby, standby));
    if (known !== undefined) return known;
    const settings = (outranked ? undefined : standby[0]?.settings) ?? governing[0]?.settings ?? DEFAULT_SETTINGS;
    // What native delivery wrote is enforced as the check that it became.
    const ruling = !outranked && standby.length > 0 ? [] : governing;
    const plan = {
      checks,
      policies: ruling,
      settings,
      standby,
      locks: locks.map(compilePolicy),
      lockedTriggers: lockedLimits(locks, "triggerIf").map((policy) => ({
        ...withCheck(policy).check,
        key: `lock/${policy.name}/${policy.version}`,
      })),
    };
    plans.push(plan);
    return plan;
  };
  let last: { machine: PlannedMachine; plan: Plan } | null = null;
  return {
    checks: [...mirrors, ...policies].map(({ check }) => check),
    planFor(machine) {
      if (last === null || !selectedAlike(last.machine, machine)) last = { machine, plan: planFor(machine) };
      return last.plan;
    },
  };
}

function areSame(a: readonly Check[], b: readonly Check[]): boolean {
  return a.length === b.length && a.every((check, index) => check === b[index]);
}

function isGuarded(check: Check): check is GuardedCheck {
  return check.source.kind === "mirrored" && check.source.guarded === true;
}

/** By identity, which is cheap: the stored Machines of a pool share these. */
function selectedAlike(a: PlannedMachine, b: PlannedMachine): boolean {
  return a.labels === b.labels && a.topologyPart === b.topologyPart && a.standIn === b.standIn;
}

/** Thousands of clusters share each version. */
const checked = new WeakMap<PolicyVersion, CompiledPolicy & { check: Check }>();

function withCheck(version: PolicyVersion): CompiledPolicy & { check: Check } {
  let policy = checked.get(version);
  if (policy === undefined) {
    const compiled = compilePolicy(version);
    policy = { ...compiled, check: policyCheck(compiled) };
    checked.set(version, policy);
  }
  return policy;
}

function policyCheck(policy: CompiledPolicy): Check {
  const source: CheckSource = { kind: "policy", name: policy.name, version: policy.version, origin: originOf(policy) };
  if (policy.lockedBy) source.lockedBy = policy.lockedBy.map(({ name, version }) => ({ name, version }));
  if (policy.spec.clusterClass !== undefined) source.classDefault = true;
  return {
    key: `policy/${policy.name}`,
    source,
    ours: policy.spec.delivery !== "Native",
    paused: false,
    ruleSet: policy.ruleSet,
    triggerIf: policy.settings.triggerIf,
    sharedTimeoutSeconds: null,
    healthy: healthyVerdict(source, policy.ruleSet.warnings),
  };
}

function mirroredCheck(mirror: MirroredCheck): Check {
  const source: CheckSource = { kind: "mirrored", name: mirror.name, objectKind: mirror.kind, origin: mirror.origin };
  if (mirror.paused) source.paused = true;
  if (mirror.guarded) source.guarded = true;
  const ruleSet = compileChecks(mirror.checks);
  return {
    key: `mirrored/${mirror.kind}/${mirror.name}`,
    source,
    ours: false,
    paused: mirror.paused,
    ruleSet,
    triggerIf: mirror.remediation?.triggerIf,
    sharedTimeoutSeconds: mirror.sharedTimeoutSeconds,
    healthy: healthyVerdict(source, mirror.warnings.length > 0 ? mirror.warnings : ruleSet.warnings),
  };
}

/** Each rule carries its check's steps, since several checks with different templates may select one Machine. */
function guardedCheck(mirror: MirroredCheck): GuardedCheck {
  const check = mirroredCheck(mirror);
  const settings = repairSettings(mirror.remediation);
  const rules = check.ruleSet.rules.map((rule) => ({ ...rule, steps: settings.steps }));
  return { ...check, ours: true, settings, ruleSet: { ...check.ruleSet, rules } };
}

function healthyVerdict(source: CheckSource, warnings: string[]): CheckVerdict {
  return { source, state: "HEALTHY", reason: null, deadlineAt: null, findings: [], warnings };
}

export function sourceText(source: CheckSource): string {
  return `${source.kind === "policy" ? "HealthPolicy" : source.objectKind} ${source.name}`;
}
