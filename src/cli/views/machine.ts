import { age, moment, relative, span, stateCell, versioned } from "../format.ts";
import type {
  ConditionFragment,
  DecisionFragment,
  EffectiveCheckFragment,
  ExplainMachineQuery,
  FindingFragment,
  MachineFragment,
} from "../generated/operations.ts";
import { type Cell, type Fact, printFacts, printSection } from "../output.ts";
import { typed } from "../words.ts";

type Explained = NonNullable<ExplainMachineQuery["machine"]>;

/** What is done or what blocks it, in a few words. Null where nothing is needed. */
export function decisionText({ action, holds, ownCheck }: DecisionFragment): string | null {
  if (ownCheck)
    return `its own check ${ownCheck.name} replaces it ${ownCheck.actsAt ? relative(ownCheck.actsAt) : "now"}`;
  if (action === "HOLD") return `held: ${holds.map(({ code }) => code).join(", ")}`;
  if (action === "REPAIR") return "being repaired";
  return action === "DEFER" ? "left to the cluster's own controller" : null;
}

/** The rules that have fired, or else those whose timers run. */
export function rulesText({ verdict }: MachineFragment): string | null {
  const findings = verdict.checks.flatMap((check) => check.findings);
  const fired = findings.filter((finding) => finding.fired);
  return [...new Set((fired.length > 0 ? fired : findings).map(({ rule }) => rule))].join(", ") || null;
}

export function nextText({ decision, verdict, goneAt, coverage, readiness }: MachineFragment): string | null {
  if (goneAt) return null;
  if (coverage.kind === "NONE" && decision.action === "NONE")
    return readiness.status === "True" ? "nothing checks it" : "not ready, and nothing checks it";
  return decisionText(decision) ?? (verdict.deadlineAt && `timer ends ${relative(verdict.deadlineAt)}`);
}

export function stepText({
  action,
  target,
  timeoutSeconds,
}: {
  action: string;
  target: string | null;
  timeoutSeconds?: number | null;
}): string {
  return [typed(action), target, timeoutSeconds && `(${span(timeoutSeconds)})`].filter(Boolean).join(" ");
}

export const FINDING_HEADERS = ["RULE", "TIMEOUT", "SINCE", "TIMER", "MESSAGE"];

export function findingRow({
  rule,
  timeoutSeconds,
  sinceAt,
  fired,
  deadlineAt,
  alertOnly,
  message,
}: FindingFragment): Cell[] {
  const timer = [fired ? "fired" : "fires", deadlineAt && relative(deadlineAt), alertOnly && "(alert only)"];
  return [rule, span(timeoutSeconds), age(sinceAt), timer.filter(Boolean).join(" "), message];
}

function printConditions(title: string, conditions: readonly ConditionFragment[]): void {
  printSection(
    title,
    conditions.map(({ type, status, lastTransitionAt, reason, message }) => [
      type,
      status,
      age(lastTransitionAt),
      reason || null,
      message,
    ]),
    ["TYPE", "STATUS", "SINCE", "REASON", "MESSAGE"],
  );
}

export function printEffectiveChecks(checks: readonly EffectiveCheckFragment[]): void {
  for (const { kind, name, version, native, selector, values } of checks) {
    const title = `${kind} ${versioned(name, version)}${selector && ` on ${selector}`}${native ? ", enforced by the cluster" : ""}`;
    printValues(title, values);
  }
}

export function printValues(title: string, values: EffectiveCheckFragment["values"]): void {
  printSection(
    title,
    values.map(({ path, value, origin }) => [path, JSON.stringify(value), origin]),
    ["FIELD", "VALUE", "FROM"],
  );
}

function decisionMessage({ decision, verdict, coverage }: Explained): string {
  const timed = decision.action === "NONE" && verdict.state === "SUSPECT" && coverage.kind !== "NONE";
  return timed ? "No repair while its timer runs." : decision.message;
}

/** Its last decision and readiness are left out: they would read as if it were still there. */
function goneFacts({ goneAt, verdict, remediations }: Explained): Fact[] {
  return [
    ["State", stateCell("GONE")],
    ["Gone", moment(goneAt)],
    ["Last verdict", [verdict.state, verdict.reason, verdict.message].filter(Boolean).join(": ")],
    ["Last repair", remediations.nodes[0]?.message ?? "None by Fleetmedic."],
  ];
}

function printSummary(machine: Explained): void {
  const { cluster } = machine;
  printFacts([
    ["Machine", `${machine.name}${machine.controlPlane ? " (control plane)" : ""}`],
    ["Cluster", `${cluster.qualifiedName}, in ${typed(cluster.mode)} mode`],
    ["Pool", machine.pool],
    ["Zone", machine.zone],
    [
      "Node",
      [
        machine.nodeName,
        machine.nodePresence !== "PRESENT" && typed(machine.nodePresence),
        machine.node?.unschedulable && "cordoned",
      ]
        .filter(Boolean)
        .join(", "),
    ],
    ...(machine.goneAt ? goneFacts(machine) : presentFacts(machine)),
  ]);
}

function presentFacts(machine: Explained): Fact[] {
  const { cluster, verdict, decision, readiness, handOver, lifecycle } = machine;
  return [
    ["State", stateCell(verdict.state)],
    ["Why", [verdict.reason, verdict.message].filter(Boolean).join(": ")],
    ["Phase", lifecycle.phase !== "IN_SERVICE" && `${typed(lifecycle.phase)}: ${lifecycle.message}`],
    ["Since", moment(verdict.faultSinceAt ?? verdict.sinceAt)],
    ["Next deadline", moment(verdict.deadlineAt)],
    ["Coverage", machine.coverage.message],
    ["Decision", decisionMessage(machine)],
    ["Steps", decision.steps.map(stepText).join(", then ")],
    ["Owner", decision.action !== "NONE" && machine.repairer.description],
    [
      "Handed over",
      handOver &&
        [`${handOver.ours ? "by us" : "by another"}, ${typed(handOver.progress)}`, handOver.reason, handOver.message]
          .filter(Boolean)
          .join(": "),
    ],
    ["Ready", [readiness.status, readiness.message].filter(Boolean).join(": ")],
    ["Data from", moment(verdict.observedAt) ?? "never read"],
    ["Connection", cluster.connection.state !== "CONNECTED" && cluster.connection.message],
  ];
}

export function printExplanation(machine: Explained, wide: boolean): void {
  const { verdict, decision } = machine;
  printSummary(machine);
  printSection(
    "Holds",
    decision.holds.map(({ code, message, endsWhen, untilAt }) => [
      code,
      `${message} What ends it: ${endsWhen}${untilAt ? ` (${relative(untilAt)})` : ""}`,
    ]),
  );
  printSection(
    "Held by people",
    machine.operatorHolds.map(({ id, target, actor, reason, expiresAt }) => [
      id,
      typed(target),
      actor,
      relative(expiresAt),
      reason,
    ]),
    ["HOLD", "ON", "BY", "ENDS", "REASON"],
  );
  printSection(
    "Evidence",
    verdict.checks.flatMap(({ name, findings }) => findings.map((finding) => [name, ...findingRow(finding)])),
    ["CHECK", ...FINDING_HEADERS],
  );
  printSection(
    "Checks",
    verdict.checks.map(({ name, version, state, origin }) => [versioned(name, version), stateCell(state), origin]),
    ["CHECK", "STATE", "FROM"],
  );
  printSection("Warnings", [
    ...machine.warnings.map((warning) => ["Node", warning]),
    ...verdict.checks.flatMap(({ name, warnings }) =>
      warnings.filter((warning) => !machine.warnings.includes(warning)).map((warning) => [name, warning]),
    ),
  ]);
  printSection(
    "Repairs",
    machine.remediations.nodes.map(({ uid, state, proposedAt, message }) => [
      uid,
      stateCell(state),
      age(proposedAt),
      message,
    ]),
    ["ID", "STATE", "AGE", "MESSAGE"],
  );
  printConditions("Node conditions", machine.node?.conditions ?? []);
  printSection(
    "Node alerts",
    (machine.node?.alerts ?? []).map(({ name, sinceAt, counts, summary }) => [
      name,
      age(sinceAt),
      counts ? "yes" : "no",
      summary,
    ]),
    ["NAME", "SINCE", "COUNTS", "SUMMARY"],
  );
  printSection(
    "Node taints",
    (machine.node?.taints ?? []).map(({ key, value, effect }) => [`${key}${value && `=${value}`}:${effect}`]),
  );
  if (!wide) return;
  printConditions("Machine conditions", machine.conditions);
  printEffectiveChecks(machine.effectiveChecks);
}
