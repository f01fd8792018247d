import { parsePercent } from "../../core/limits.ts";
import type { IntOrPercent, LabelSelector } from "../../core/model/basics.ts";
import type { RolloutPlan, WaveRequest } from "../../core/rollout/model.ts";
import type { RolloutSpec } from "../../manifests/schema/rollout.ts";
import type { Filter } from "../../store/sql.ts";
import { refusal } from "../errors.ts";
import { atLeast } from "../inputs.ts";

type WaveInput = Filter<{ size: string; clusterSelector: LabelSelector; soakSeconds: number; manualGate: boolean }>;

export type PlanInput = Filter<{
  waves: readonly WaveInput[];
  soakSeconds: number;
  shadowSeconds: number;
  manualGates: boolean;
  maxNewlyUnhealthy: string;
  maxLosingRepairs: string;
  maxRepairs: number;
  unreachableSeconds: number;
  unreachableTolerance: string;
  autoRollback: boolean;
}>;

const DEFAULT_WAVES: WaveInput[] = [{ size: "1" }, { size: "50%" }, { size: "100%" }];
const MAX_WAVES = 100;

/** A manifest's `spec.rollout`, as `rolloutStart` takes it. */
export function planInputOf({
  waves,
  maxNewlyUnhealthy,
  maxLosingRepairs,
  unreachableTolerance,
  ...rest
}: RolloutSpec): PlanInput {
  return {
    ...rest,
    waves: waves?.map((wave) =>
      typeof wave === "object" ? { ...wave, size: wave.size?.toString() } : { size: String(wave) },
    ),
    maxNewlyUnhealthy: maxNewlyUnhealthy?.toString(),
    maxLosingRepairs: maxLosingRepairs?.toString(),
    unreachableTolerance: unreachableTolerance?.toString(),
  };
}

export function readPlan(input: PlanInput): RolloutPlan {
  const soakSeconds = atLeast(0, input.soakSeconds ?? 600, "soakSeconds");
  const waves = input.waves ?? DEFAULT_WAVES;
  if (waves.length === 0 || waves.length > MAX_WAVES) {
    throw refusal("INVALID", "waves", `Give from 1 to ${MAX_WAVES} waves, not ${waves.length}.`);
  }
  const requests = waves.map((wave, index) => readWave(wave, `waves[${index}]`, soakSeconds));
  requireGrowth(requests);
  const maxRepairs = input.maxRepairs ?? null;
  return {
    waves: requests,
    soakSeconds,
    shadowSeconds: atLeast(0, input.shadowSeconds ?? 0, "shadowSeconds"),
    manualGates: input.manualGates ?? false,
    maxNewlyUnhealthy: readLimit(input.maxNewlyUnhealthy ?? "0", "maxNewlyUnhealthy"),
    maxLosingRepairs: readLimit(input.maxLosingRepairs ?? "0", "maxLosingRepairs"),
    maxRepairs: maxRepairs === null ? null : atLeast(0, maxRepairs, "maxRepairs"),
    unreachableSeconds: atLeast(1, input.unreachableSeconds ?? 300, "unreachableSeconds"),
    unreachableTolerance: readLimit(input.unreachableTolerance ?? "10%", "unreachableTolerance"),
    autoRollback: input.autoRollback ?? true,
  };
}

export function readLimit(text: string, field: string): IntOrPercent {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  const percent = parsePercent(text);
  if (percent !== null && percent <= 100) return `${percent}%`;
  const given = JSON.stringify(text.slice(0, 40));
  throw refusal("INVALID", field, `${field} must be a count, or a whole percentage up to 100%, not ${given}.`);
}

function readWave(wave: WaveInput, field: string, soakSeconds: number): WaveRequest {
  const [size, selector] = [wave.size ?? null, wave.clusterSelector ?? null];
  const rest = {
    soakSeconds: atLeast(0, wave.soakSeconds ?? soakSeconds, `${field}.soakSeconds`),
    manualGate: wave.manualGate ?? false,
  };
  if (size === null && selector !== null) return { ...rest, takes: { kind: "selector", selector } };
  if (size !== null && selector === null)
    return { ...rest, takes: { kind: "size", size: readLimit(size, `${field}.size`) } };
  throw refusal("INVALID", field, `${field} needs either a size or a clusterSelector.`);
}

/** Whoever writes 5,5 means batches, and would get one wave of five and then all the rest. */
function requireGrowth(waves: readonly WaveRequest[]): void {
  const reached = { count: 0, percent: 0 };
  for (const [index, { takes }] of waves.entries()) {
    if (takes.kind !== "size") continue;
    const unit = typeof takes.size === "number" ? "count" : "percent";
    const size = typeof takes.size === "number" ? takes.size : (parsePercent(takes.size) ?? 0);
    if (size <= reached[unit] || reached.percent === 100) {
      const message = `Wave ${index + 1} (${takes.size}) adds no cluster. A size counts the clusters of all waves so far.`;
      throw refusal("INVALID", `waves[${index}].size`, message);
    }
    reached[unit] = size;
  }
}
