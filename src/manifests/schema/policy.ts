import { z } from "zod";
import { type BudgetSpec, LOCKABLE_BRAKES, type PolicySpec, PRESET_NAMES } from "../../core/model/policy.ts";
import type { PolicyManifest } from "../manifest.ts";
import { checksSchema } from "./checks.ts";
import {
  acrossFields,
  countOrPercent,
  flag,
  integer,
  MAX_INT32,
  namespaceName,
  objectName,
  oneOf,
  patterned,
  seconds,
  text,
} from "./fields.ts";
import { remediationSchema } from "./remediation.ts";
import { rolloutSchema } from "./rollout.ts";
import { selectorSchema } from "./selector.ts";

const classTarget = z
  .strictObject({
    name: objectName,
    namespace: namespaceName.optional().describe("Absent: a class of this name in any namespace."),
    machineDeploymentClass: text(256).optional(),
    controlPlane: flag.optional(),
  })
  .check(
    acrossFields(({ machineDeploymentClass, controlPlane }, report) => {
      if ((machineDeploymentClass !== undefined) !== (controlPlane === true)) return;
      report([], "must name one part of the class", "Set either machineDeploymentClass or controlPlane: true.");
    }),
  );

const locks = z.strictObject({
  rules: z
    .array(text(316))
    .min(1)
    .max(100)
    .optional()
    .describe('Condition types, taint keys, names of rules, nodeStartupTimeoutSeconds, or "*" for all.'),
  brakes: z
    .array(oneOf([...LOCKABLE_BRAKES, "*"]))
    .min(1)
    .max(20)
    .optional()
    .describe('Brakes and limits by name, or "*" for all.'),
});

const policyFields = z.strictObject({
  extends: objectName.optional().describe("Another HealthPolicy, whose rules and settings this one adds to."),
  locks: locks.optional().describe("What no other policy may drop or weaken on the Machines that this one selects."),
  clusterSelector: selectorSchema.optional().describe("Absent: every cluster."),
  clusterClass: classTarget.optional().describe("Makes this the default for one part of a ClusterClass."),
  selector: selectorSchema.optional().describe("Absent: every Machine."),
  priority: integer(-MAX_INT32).optional().describe("The matching policy of highest priority governs. Absent: 0."),
  delivery: oneOf(["Direct", "Native"]).optional().describe("Native has Cluster API enforce it. Absent: Direct."),
  presets: z.array(oneOf(PRESET_NAMES)).max(20).optional().describe("Ready-made sets of checks to include."),
  checks: checksSchema.optional().describe("What makes a Machine unhealthy. A deleted Node always counts."),
  remediation: remediationSchema.optional().describe("When and how an unhealthy Machine is repaired."),
});

export const policySpecSchema: z.ZodType<PolicySpec> = policyFields;

export const policyManifestSpecSchema: z.ZodType<PolicyManifest["spec"]> = policyFields.extend({
  rollout: rolloutSchema.optional().describe("Makes apply ship each new version in waves."),
});

export const budgetSpecSchema: z.ZodType<BudgetSpec> = z.strictObject({
  limit: countOrPercent.describe("Repairs in each window. A percentage is of the selected clusters' Machines."),
  minimum: integer(0).optional().describe("A floor under a percentage limit."),
  windowSeconds: seconds(1).optional(),
  clusterSelector: selectorSchema.optional().describe("Absent: every cluster."),
  clusterShare: patterned(/^([1-9][0-9]?|100)%$/, 4, 'a percentage from "1%" to "100%"')
    .optional()
    .describe('The part of the limit that one cluster may spend alone. Absent: "50%".'),
  enabled: flag.optional(),
});
