import type {
  Checks,
  ConditionRule,
  PolicySpec,
  RemediationSpec,
  TemplateRef,
  TriggerIf,
} from "../core/model/policy.ts";
import { CONDITION_LISTS, type ConditionRuleList, HOLDERS, mistakeIn, mistakesIn } from "../core/policy/mistakes.ts";
import { STATUSES } from "../core/policy/rules.ts";
import { expandPresets, PRESETS } from "../core/presets.ts";
import { RULE_KINDS } from "../core/rules/index.ts";
import { type Step, templatesOf, traitsOf } from "../core/steps/index.ts";
import type { Problem } from "./problem.ts";
import { withoutEmpty } from "./tree.ts";

// Sorts a policy into what Cluster API can say and what it cannot. A rule is kept whole or left out whole:
// one that lost its narrowing, or its `alertOnly`, would delete Machines that the policy spares.

export interface ExpressibleRule {
  type: string;
  status: string;
  timeoutSeconds: number;
}

/** `losesRule`: the export lacks a whole rule, so a fault that the policy finds would go unnoticed. */
export type ExportProblem = Problem & { losesRule?: true };

export interface Expressible {
  startupSeconds: number | undefined;
  nodeRules: ExpressibleRule[];
  machineRules: ExpressibleRule[];
  triggerIf: TriggerIf | undefined;
  templateRef: Omit<TemplateRef, "namespace"> | undefined;
  inexpressible: ExportProblem[];
}

export function inexpressibleField(field: string, why: string, fix: string | null = null): Problem {
  return { file: null, line: null, field, message: `cannot be expressed in Cluster API: ${why}`, fix };
}

export function lostRule(field: string, why: string, fix: string | null = null): ExportProblem {
  return { ...inexpressibleField(field, why, fix), losesRule: true };
}

export function priorityProblems({ priority }: PolicySpec): Problem[] {
  return priority
    ? [inexpressibleField("spec.priority", "every MachineHealthCheck that selects a Machine acts on it")]
    : [];
}

const RULE_EXTENSIONS = ["withinSeconds", "reasons", "messageContains", "alertOnly", "steps"] as const;
const OTHER_LISTS = RULE_KINDS.filter(({ inClusterApi }) => !inClusterApi).map(({ list }) => list);
const MAX_RULES = 100;

function extensionsOf(rule: ConditionRule): string[] {
  return RULE_EXTENSIONS.filter((key) => rule[key] !== undefined && rule[key] !== false);
}

function ruleProblems(rule: ConditionRule, field: string): ExportProblem[] {
  const why = `its rules have only a type, a status and a timeout, so this rule on ${rule.type} is left out`;
  const lost = extensionsOf(rule).map((key) => lostRule(`${field}.${key}`, why));
  if (lost.length > 0 || rule.statusNot === undefined) return lost;
  const split = "its rules have one status, so the export has a rule for each other status, and times them apart";
  return [inexpressibleField(`${field}.statusNot`, split, "Write one rule for each status.")];
}

function checkProblems(checks: Checks): ExportProblem[] {
  const lists = OTHER_LISTS.filter((list) => checks[list]?.length);
  return [
    ...CONDITION_LISTS.flatMap((list) =>
      (checks[list] ?? []).flatMap((rule, index) => ruleProblems(rule, `spec.checks.${list}[${index}]`)),
    ),
    ...mistakesIn(checks).map(({ list, index, field, problem, fix }) =>
      lostRule(
        `spec.checks.${list}[${index}].${field}`,
        `it would act on a rule that ${problem}, so this rule is left out`,
        fix,
      ),
    ),
    ...lists.map((list) => lostRule(`spec.checks.${list}`, "it checks conditions only")),
  ];
}

function presetProblems({ presets = [] }: PolicySpec): ExportProblem[] {
  return presets.flatMap((name, index) => {
    const field = `spec.presets[${index}]`;
    const problems = checkProblems(PRESETS[name].checks);
    if (problems.some(({ losesRule }) => losesRule))
      return lostRule(field, `${name} has rules beyond a type, a status and a timeout, which are left out`);
    const split = `${name} has rules on several statuses, so the export has a rule for each, and times them apart`;
    return problems.length > 0 ? inexpressibleField(field, split) : [];
  });
}

function plainRules(checks: Checks, list: ConditionRuleList, problems: ExportProblem[]): ExpressibleRule[] {
  const rules = (checks[list] ?? [])
    .filter((rule) => extensionsOf(rule).length === 0 && mistakeIn(HOLDERS[list], rule) === null)
    .flatMap(({ type, status, statusNot, timeoutSeconds }) =>
      (status === undefined ? STATUSES.filter((each) => each !== statusNot) : [status]).map((each) => ({
        type,
        status: each,
        timeoutSeconds,
      })),
    );
  if (rules.length > MAX_RULES)
    problems.push(lostRule(`spec.checks.${list}`, `it takes at most ${MAX_RULES} rules, presets included`));
  return rules.slice(0, MAX_RULES);
}

function templateOf({ steps, templateRef }: RemediationSpec, problems: Problem[]): TemplateRef | undefined {
  if (!steps) return templateRef;
  const [template] = templatesOf(steps);
  const isPlain = (step: Step): boolean =>
    step.timeoutSeconds === undefined && (template !== undefined || traitsOf(step).replaces);
  if (steps.length !== 1 || !steps.every(isPlain)) {
    const action = template ? "uses the first template" : "replaces the Machine";
    problems.push(
      inexpressibleField("spec.remediation.steps", `it has one action and no timeout for it, so the export ${action}`),
    );
  }
  return template;
}

function withoutNamespace(
  { namespace: own, ...reference }: TemplateRef,
  namespace: string | undefined,
  problems: Problem[],
): Expressible["templateRef"] {
  if (own !== undefined && own !== namespace) {
    problems.push(
      inexpressibleField("spec.remediation.templateRef.namespace", "it looks for the template beside the Machine"),
    );
  }
  return reference;
}

/** `namespace` is where the result will live, if that is known. */
export function expressibleParts(spec: PolicySpec, namespace: string | undefined): Expressible {
  const { remediation = {} } = spec;
  const checks = expandPresets(spec.presets, spec.checks);
  const inexpressible = [...presetProblems(spec), ...checkProblems(spec.checks ?? {})];
  const template = templateOf(remediation, inexpressible);
  for (const key of ["repeats", "recoverySeconds", "giveUpAfterSeconds", "maintenance", "freezes", "brakes"] as const) {
    if (remediation[key] !== undefined)
      inexpressible.push(inexpressibleField(`spec.remediation.${key}`, "it has no such setting"));
  }
  return {
    startupSeconds: checks.nodeStartupTimeoutSeconds,
    nodeRules: plainRules(checks, "unhealthyNodeConditions", inexpressible),
    machineRules: plainRules(checks, "unhealthyMachineConditions", inexpressible),
    triggerIf: remediation.triggerIf && withoutEmpty(remediation.triggerIf),
    templateRef: template && withoutNamespace(template, namespace, inexpressible),
    inexpressible,
  };
}
