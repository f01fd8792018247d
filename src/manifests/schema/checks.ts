import { z } from "zod";
import { isRecord } from "../../core/json.ts";
import type { Checks } from "../../core/model/policy.ts";
import { STATUSES } from "../../core/policy/rules.ts";
import { SIGNAL_LIMITS } from "../alertmanager.ts";
import { didYouMean } from "../spelling.ts";
import { valueAt } from "../tree.ts";
import {
  acrossFields,
  asNumber,
  asText,
  DNS_SUBDOMAIN,
  flag,
  MAX_INT32,
  scalar,
  seconds,
  secondsFix,
  text,
} from "./fields.ts";
import { steps, taintEffect } from "./remediation.ts";
import { labelKey, labelValue } from "./selector.ts";

/** Conditions that sum up health or follow from a verdict: a rule on one would feed on itself. */
const DERIVED_TYPES = ["Ready", "Available", "HealthCheckSucceeded", "OwnerRemediated", "ExternallyRemediated"];

function asStatus(input: unknown): unknown {
  const written = asText(input);
  return (
    STATUSES.find((status) => typeof written === "string" && status.toLowerCase() === written.toLowerCase()) ?? written
  );
}

const STATUS_EXPECTATION = '"True", "False" or "Unknown"';

const knownStatus = scalar(z.enum(STATUSES), STATUS_EXPECTATION, {
  coerce: asStatus,
  fix: (input) => didYouMean(input, STATUSES),
});

/** Cluster API takes any word as a Node condition's status. */
export const nodeStatus = scalar(
  z
    .string()
    .regex(/^[^\p{Cc}\p{Cs}]{1,316}$/u)
    .meta({ examples: [...STATUSES] }),
  STATUS_EXPECTATION,
  {
    coerce: asStatus,
  },
);

export const nodeConditionType = text(316);

const machineConditionType = scalar(
  z
    .string()
    .max(316, { abort: true })
    .regex(new RegExp(`^(${DNS_SUBDOMAIN}/)?([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]$`))
    .refine((type) => !DERIVED_TYPES.includes(type)),
  `a condition type such as EtcdPodHealthy, and none of ${DERIVED_TYPES.join(", ")}`,
  { fix: (input) => (input === "Ready" ? "For the Node's Ready, use unhealthyNodeConditions." : null) },
);

const startupTimeout = scalar(
  z.union([z.literal(0), z.int().min(30).max(MAX_INT32)]),
  `0, which turns it off, or a whole number of seconds from 30 to ${MAX_INT32}`,
  { coerce: asNumber, fix: secondsFix },
);

const timeoutSeconds = seconds().describe("How long it must last. 0: at once.");

export const clusterApiChecks = z.strictObject({
  nodeStartupTimeoutSeconds: startupTimeout.optional(),
  unhealthyNodeConditions: z
    .array(z.strictObject({ type: nodeConditionType, status: nodeStatus, timeoutSeconds }))
    .max(100)
    .optional(),
  unhealthyMachineConditions: z
    .array(z.strictObject({ type: machineConditionType, status: knownStatus, timeoutSeconds }))
    .max(100)
    .optional(),
});

const ruleFields = {
  timeoutSeconds,
  alertOnly: flag.optional().describe("Raises an alert and never a repair."),
  steps: steps.optional().describe("Used in place of the policy's steps when this rule fires."),
};

const conditionFields = {
  // A made-up word here would match every Machine, so it is refused even for Nodes.
  statusNot: knownStatus
    .optional()
    .describe("Matches every other status, on one timer. An absent condition never matches."),
  ...ruleFields,
  withinSeconds: seconds(1).optional().describe("Sums the bad time over a window of this length."),
  reasons: z.array(text(1024)).min(1).max(100).optional().describe("Matches only these reasons."),
  messageContains: text(1024).optional().describe("Matches only a message that holds this text."),
};

const conditionIsSound = acrossFields(({ status, statusNot, timeoutSeconds: timeout, withinSeconds }, report) => {
  if (status === undefined && statusNot === undefined) {
    report(["status"], "is required", `Set status or statusNot to ${STATUS_EXPECTATION}.`);
  }
  if (status !== undefined && statusNot !== undefined) {
    report(["statusNot"], "cannot stand beside status", "Remove one, or write two rules.");
  }
  if (typeof withinSeconds === "number" && typeof timeout === "number" && withinSeconds <= timeout) {
    report(["withinSeconds"], `must be greater than timeoutSeconds (${timeout}), or the rule could never fire`);
  }
});

const nodeRule = z
  .strictObject({ type: nodeConditionType, status: nodeStatus.optional(), ...conditionFields })
  .check(conditionIsSound);

const machineRule = z
  .strictObject({ type: machineConditionType, status: knownStatus.optional(), ...conditionFields })
  .check(conditionIsSound);

const taintRule = z.strictObject({
  key: labelKey,
  value: labelValue.optional(),
  effect: taintEffect.optional(),
  ...ruleFields,
});

// The keys are checked before the record is built, which would drop one named __proto__ and so widen the rule.
const alertLabels = z.preprocess(
  (input, context) => {
    const keys = isRecord(input) ? Object.keys(input) : [];
    if (keys.length > SIGNAL_LIMITS.labels || keys.includes("__proto__"))
      context.addIssue({
        code: "custom",
        message: `must hold at most ${SIGNAL_LIMITS.labels} labels, and not __proto__`,
      });
    return input;
  },
  z.record(z.string().min(1).max(SIGNAL_LIMITS.labelName), text(SIGNAL_LIMITS.labelValue)),
);

const expressionRule = z.strictObject({
  name: text(100),
  expression: text(4096).describe("CEL over node and machine. True means bad."),
  ...ruleFields,
});

const alertRule = z.strictObject({
  name: text(SIGNAL_LIMITS.labelValue).describe("The alert's label alertname."),
  labels: alertLabels.optional().describe("Matches only an alert that has these labels."),
  ...ruleFields,
});

export const checksSchema: z.ZodType<Checks> = z
  .strictObject({
    nodeStartupTimeoutSeconds: startupTimeout.optional().describe("How long a Machine may lack a Node. Absent: 600."),
    unhealthyNodeConditions: z.array(nodeRule).max(100).optional().describe("Rules on the Node's conditions."),
    unhealthyMachineConditions: z.array(machineRule).max(100).optional().describe("Rules on the Machine's conditions."),
    unhealthyNodeTaints: z.array(taintRule).max(100).optional().describe("Rules on the Node's taints."),
    unhealthyExpressions: z.array(expressionRule).max(20).optional().describe("Rules written in CEL."),
    unhealthyAlerts: z.array(alertRule).max(100).optional().describe("Rules on the alerts that Alertmanager sends."),
  })
  .check(
    acrossFields(({ unhealthyExpressions }, report) => {
      const names = Array.isArray(unhealthyExpressions)
        ? unhealthyExpressions.map((rule) => valueAt(rule, ["name"]))
        : [];
      for (const [index, name] of names.slice(0, 20).entries()) {
        if (name !== undefined && names.indexOf(name) < index)
          report(["unhealthyExpressions", index, "name"], "is used twice");
      }
    }),
  );
