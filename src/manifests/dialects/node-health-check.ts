import { z } from "zod";
import { parsePercent } from "../../core/limits.ts";
import type { IntOrPercent } from "../../core/model/basics.ts";
import type { ConditionRule, RemediationSpec } from "../../core/model/policy.ts";
import type { Step } from "../../core/steps/index.ts";
import { mistakeIn } from "../../core/policy/mistakes.ts";
import { warnOfMistake, warnOfStatus } from "../health-block.ts";
import { policyManifest } from "../manifest.ts";
import type { Reading } from "../reading.ts";
import { nodeConditionType, nodeStatus } from "../schema/checks.ts";
import { acrossFields, countOrPercent, duration, integer, MAX_INT32 } from "../schema/fields.ts";
import { templateRef } from "../schema/remediation.ts";
import { selectorSchema } from "../schema/selector.ts";
import { withoutEmpty } from "../tree.ts";
import { checkEnvelope, clusterSelectorFor, type Dialect, nameOf, secondsOf, warnOfNoScope } from "./dialect.ts";

const escalation = z.strictObject({ remediationTemplate: templateRef, order: integer(-MAX_INT32), timeout: duration });

const specSchema = z
  .strictObject({
    selector: selectorSchema.optional(),
    unhealthyConditions: z
      .array(z.strictObject({ type: nodeConditionType, status: nodeStatus, duration }))
      .max(100)
      .optional(),
    minHealthy: countOrPercent.optional(),
    maxUnhealthy: countOrPercent.optional(),
    remediationTemplate: templateRef.optional(),
    escalatingRemediations: z.array(escalation).min(1).max(20).optional(),
    pauseRequests: z.array(z.unknown()).optional(),
    healthyDelay: z.unknown().optional(),
    stormCooldownDuration: z.unknown().optional(),
    stormTerminationDelay: z.unknown().optional(),
  })
  .check(
    acrossFields((spec, report) => {
      if (spec.minHealthy !== undefined && spec.maxUnhealthy !== undefined) {
        report(["maxUnhealthy"], "cannot stand beside minHealthy", "Remove one.");
      }
      if (spec.remediationTemplate !== undefined && spec.escalatingRemediations !== undefined) {
        report(["escalatingRemediations"], "cannot stand beside remediationTemplate", "Remove one.");
      }
      if (spec.remediationTemplate === undefined && spec.escalatingRemediations === undefined) {
        report(["remediationTemplate"], "is required", "Set it, or escalatingRemediations.");
      }
    }),
  );

type Spec = z.output<typeof specSchema>;

const DEFAULT_RULES: ConditionRule[] = [
  { type: "Ready", status: "False", timeoutSeconds: 300 },
  { type: "Ready", status: "Unknown", timeoutSeconds: 300 },
];

function rulesOf(reading: Reading, { unhealthyConditions }: Spec): ConditionRule[] {
  const rules = unhealthyConditions?.map(({ type, status, duration: timeout }, index) => {
    const path = ["spec", "unhealthyConditions", index, "status"];
    warnOfStatus(reading, path, reading.at(path), status);
    const rule = { type, status, timeoutSeconds: secondsOf(timeout) };
    const mistake = mistakeIn("Node", rule);
    if (mistake) warnOfMistake(reading, ["spec", "unhealthyConditions", index, mistake.field], mistake);
    return rule;
  });
  return rules ?? structuredClone(DEFAULT_RULES);
}

function unhealthyLimit(reading: Reading, { minHealthy = "51%", maxUnhealthy }: Spec): IntOrPercent {
  if (maxUnhealthy !== undefined) {
    if (typeof maxUnhealthy === "string") {
      reading.warn(
        ["spec", "maxUnhealthy"],
        "is rounded down here, where NodeHealthCheck rounds up, so repairs may stop one Node sooner",
      );
    }
    return maxUnhealthy;
  }
  // At least p% rounded up are healthy exactly when at most (100 - p)% rounded down are not.
  if (typeof minHealthy === "string") return `${Math.max(0, 100 - (parsePercent(minHealthy) ?? 100))}%`;
  if (minHealthy === 0) return "100%";
  const message = "has no equivalent as a count, so the policy repairs only while one Node at most is unhealthy";
  reading.warn(["spec", "minHealthy"], message, "Use a percentage, or maxUnhealthy.");
  return 1;
}

function actionOf({ remediationTemplate, escalatingRemediations }: Spec): RemediationSpec {
  if (!escalatingRemediations) return { templateRef: remediationTemplate };
  const steps = escalatingRemediations
    .toSorted((a, b) => a.order - b.order)
    .map(
      (step): Step => ({
        action: "Template",
        timeoutSeconds: secondsOf(step.timeout),
        templateRef: step.remediationTemplate,
      }),
    );
  return { steps };
}

function recoverySecondsOf(reading: Reading, { healthyDelay }: Spec): number | undefined {
  if (healthyDelay === undefined) return undefined;
  if (typeof healthyDelay === "string" && healthyDelay.startsWith("-")) {
    reading.warn(["spec", "healthyDelay"], "has no equivalent when negative: a repair closes without a person's word");
    return undefined;
  }
  return secondsOf(reading.parse(duration, ["spec", "healthyDelay"]) ?? "0");
}

function warnOfLeftOut(reading: Reading, spec: Spec): void {
  if (spec.pauseRequests?.length) {
    reading.warn(
      ["spec", "pauseRequests"],
      "is left out: the policy is not paused",
      "Place a hold to stop its repairs.",
    );
  }
  for (const key of ["stormCooldownDuration", "stormTerminationDelay"] as const) {
    if (spec[key] !== undefined)
      reading.warn(["spec", key], "has no equivalent", "The outage brakes serve the same end.");
  }
  if (spec.selector) {
    reading.warn(
      ["spec", "selector"],
      "selects Nodes. Where a cluster has Machines, the policy matches their labels instead",
    );
  }
}

export const nodeHealthCheck: Dialect = {
  group: "remediation.medik8s.io",
  kind: "NodeHealthCheck",
  versions: ["v1alpha1"],
  read(reading, { scope }) {
    checkEnvelope(reading);
    const name = nameOf(reading);
    const spec = reading.parse(specSchema, ["spec"]);
    if (!spec) return [];
    const clusterSelector = clusterSelectorFor(scope);
    if (!clusterSelector) warnOfNoScope(reading);
    warnOfLeftOut(reading, spec);
    return [
      policyManifest(name, {
        ...withoutEmpty({ clusterSelector, selector: spec.selector }),
        // A NodeHealthCheck never looks at a Machine that has no Node.
        checks: { nodeStartupTimeoutSeconds: 0, unhealthyNodeConditions: rulesOf(reading, spec) },
        remediation: {
          triggerIf: { unhealthyLessThanOrEqualTo: unhealthyLimit(reading, spec) },
          ...actionOf(spec),
          ...withoutEmpty({ recoverySeconds: recoverySecondsOf(reading, spec) }),
        },
      }),
    ];
  },
};
