import { z } from "zod";
import type { IntOrPercent, LabelSelector } from "../../core/model/basics.ts";
import { acrossFields, countOrPercent, flag, integer, seconds } from "./fields.ts";
import { selectorSchema } from "./selector.ts";

export interface WaveSpec {
  size?: IntOrPercent;
  clusterSelector?: LabelSelector;
  soakSeconds?: number;
  manualGate?: boolean;
}

/** How `apply` ships a policy's new versions. */
export interface RolloutSpec {
  waves?: (IntOrPercent | WaveSpec)[];
  soakSeconds?: number;
  shadowSeconds?: number;
  manualGates?: boolean;
  maxNewlyUnhealthy?: IntOrPercent;
  maxLosingRepairs?: IntOrPercent;
  maxRepairs?: number;
  unreachableSeconds?: number;
  unreachableTolerance?: IntOrPercent;
  autoRollback?: boolean;
}

const fullWave = z
  .strictObject({
    size: countOrPercent.optional().describe("The clusters of all waves so far."),
    clusterSelector: selectorSchema.optional(),
    soakSeconds: seconds().optional(),
    manualGate: flag.optional().describe("Wait for a person's promotion after this wave."),
  })
  .check(
    acrossFields(({ size, clusterSelector }, report) => {
      if ((size === undefined) === (clusterSelector === undefined))
        report([], "needs either a size or a clusterSelector");
    }),
  );

// A union alone reports only that nothing fitted, so the form that was meant is checked first.
const wave = z.preprocess(
  (input, context) => {
    const meant = typeof input === "object" ? fullWave : countOrPercent;
    for (const issue of meant.safeParse(input).error?.issues ?? []) context.addIssue({ ...issue });
    return input;
  },
  z.union([countOrPercent, fullWave]),
);

export const rolloutSchema: z.ZodType<RolloutSpec> = z.strictObject({
  waves: z.array(wave).min(1).max(100).optional().describe("Sizes, or waves in full. Absent: [1, 50%, 100%]."),
  soakSeconds: seconds().optional().describe("How long each wave runs before the next. Absent: 600."),
  shadowSeconds: seconds().optional().describe("How long each wave runs in shadow first. Absent: 0."),
  manualGates: flag.optional().describe("Wait for a person's promotion after every wave but the last."),
  maxNewlyUnhealthy: countOrPercent.optional().describe("Machines that one wave may newly condemn. Absent: 0."),
  maxLosingRepairs: countOrPercent.optional().describe("Machines of one wave that may lose repairs. Absent: 0."),
  maxRepairs: integer(0).optional().describe("Repairs that one wave may start. Absent: no limit."),
  unreachableSeconds: seconds(1).optional().describe("How long a cluster may take to answer. Absent: 300."),
  unreachableTolerance: countOrPercent.optional().describe('Clusters of a wave that may miss that. Absent: "10%".'),
  autoRollback: flag.optional().describe("Roll back on a halt. Absent: true."),
});
