import { createPlanner, type PlannedCluster, type PlannedMachine, sourceText } from "./judge/plan.ts";
import type { Labels } from "./model/basics.ts";
import type { PolicyVersion } from "./model/policy.ts";
import type { MachineRecord } from "./model/record.ts";
import type { CheckSource } from "./model/verdict.ts";

// Coverage says who checks a Machine. It follows from the Machine's verdict, so history and replay have it too.

/** Where several checks select a Machine, the earliest of these speaks for it. */
export const COVERAGE_KINDS = ["POLICY", "CLASS_DEFAULT", "GUARDED", "NATIVE", "EXEMPT", "NONE"] as const;
export type CoverageKind = (typeof COVERAGE_KINDS)[number];

export interface Coverage {
  kind: CoverageKind;
  /** The name of the policy or check; null where there is none. */
  checkName: string | null;
  message: string;
}

type Judged = Pick<MachineRecord, "observation" | "verdict">;

export function coverageKindOf(judged: Judged): CoverageKind {
  const source = coveringSource(judged);
  if (source !== undefined) return kindOfSource(source);
  const { skippedBy, deletingSince } = judged.observation.machine;
  const leftOut = skippedBy !== null || judged.verdict.checks.some(({ state }) => state === "SKIPPED");
  return leftOut || deletingSince !== null ? "EXEMPT" : "NONE";
}

export function coverageOf(judged: Judged): Coverage {
  const kind = coverageKindOf(judged);
  const source = coveringSource(judged);
  if (source !== undefined) return { kind, checkName: source.name, message: `${checkerText(source)} checks it.` };
  if (kind === "EXEMPT") return { kind, checkName: null, message: "It is left out on purpose, or is being deleted." };
  const paused = judged.verdict.checks[0]?.source;
  const why = paused === undefined ? "no policy or check selects it" : `${sourceText(paused)} is paused`;
  return { kind, checkName: null, message: `Nothing checks it: ${why}.` };
}

export function isCovered(kind: CoverageKind): boolean {
  return kind !== "EXEMPT" && kind !== "NONE";
}

/** Says of a cluster's Machines whether anything would check them, with no need to judge them. */
export function coverageTest(
  policies: readonly PolicyVersion[],
  labels: Labels,
  cluster: PlannedCluster,
): (machine: PlannedMachine) => boolean {
  const planner = createPlanner(policies, labels, cluster);
  return (machine) => planner.planFor(machine).checks.some(({ source }) => isRunning(source));
}

function coveringSource({ observation, verdict }: Judged): CheckSource | undefined {
  if (observation.machine.skippedBy !== null) return undefined;
  let best: CheckSource | undefined;
  for (const { source, state } of verdict.checks) {
    if (state === "SKIPPED" || !isRunning(source)) continue;
    if (best === undefined || rankOf(source) < rankOf(best)) best = source;
  }
  return best;
}

function isRunning(source: CheckSource): boolean {
  return source.kind === "policy" || source.guarded === true || source.paused !== true;
}

function kindOfSource(source: CheckSource): CoverageKind {
  if (source.kind === "policy") return source.classDefault ? "CLASS_DEFAULT" : "POLICY";
  return source.guarded ? "GUARDED" : "NATIVE";
}

function rankOf(source: CheckSource): number {
  return COVERAGE_KINDS.indexOf(kindOfSource(source));
}

function checkerText(source: CheckSource): string {
  if (source.kind === "policy") return `${sourceText(source)}${source.classDefault ? ", its class's default," : ""}`;
  return source.guarded ? `Fleetmedic, guarding ${sourceText(source)},` : `The cluster's own ${sourceText(source)}`;
}
