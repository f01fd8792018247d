import { z } from "zod";
import { LONGEST_REPEAT_WINDOW_SECONDS } from "../../core/faults/failures.ts";
import { parseRange } from "../../core/limits.ts";
import { type RemediationSpec, WEEKDAYS } from "../../core/model/policy.ts";
import type { Step } from "../../core/steps/index.ts";
import { valueAt } from "../tree.ts";
import {
  acrossFields,
  countOrPercent,
  DNS_SUBDOMAIN,
  flag,
  integer,
  namespaceName,
  objectName,
  oneOf,
  patterned,
  scalar,
  seconds,
  text,
} from "./fields.ts";
import { labelKey, labelValue } from "./selector.ts";

export const clusterApiTemplateRef = z.strictObject({
  apiVersion: patterned(
    new RegExp(`^${DNS_SUBDOMAIN}/[a-z]([-a-z0-9]*[a-z0-9])?$`),
    317,
    "a group and version such as example.com/v1",
  ),
  kind: patterned(/^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$/, 63, "a kind such as Metal3RemediationTemplate"),
  name: objectName,
});

export const templateRef = clusterApiTemplateRef.extend({
  namespace: namespaceName.optional().describe("Absent: the Machine's namespace."),
});

export const taintEffect = oneOf(["NoSchedule", "PreferNoSchedule", "NoExecute"]);

const timeoutSeconds = seconds().optional().describe("How long this step may take to cure the Machine.");

const step = z.discriminatedUnion(
  "action",
  [
    z.strictObject({ action: z.literal("Cordon"), timeoutSeconds }),
    z.strictObject({
      action: z.literal("Taint"),
      timeoutSeconds,
      taint: z.strictObject({ key: labelKey, value: labelValue.optional(), effect: taintEffect }).optional(),
    }),
    z.strictObject({
      action: z.literal("Drain"),
      timeoutSeconds: seconds(1)
        .optional()
        .describe("How long it evicts before the next step starts all the same. Absent: 900."),
    }),
    z.strictObject({ action: z.literal("Template"), timeoutSeconds, templateRef }),
    z.strictObject({ action: z.literal("Replace"), timeoutSeconds }),
  ],
  {
    error: (issue) =>
      issue.code === "invalid_union" ? "must be Cordon, Taint, Drain, Template or Replace" : undefined,
  },
);

export const steps: z.ZodType<Step[]> = z
  .array(step)
  .min(1)
  .max(20)
  .superRefine(
    (list, context) => {
      const replace = list.findIndex((item) => valueAt(item, ["action"]) === "Replace");
      if (replace === -1 || replace === list.length - 1) return;
      const params = { fix: "Make Replace the last step." };
      context.addIssue({ code: "custom", path: [replace + 1], message: "can never run after Replace", params });
    },
    { when: ({ value }) => Array.isArray(value) },
  );

function isAscending(range: string): boolean {
  return parseRange(range) !== null;
}

const range = scalar(
  z
    .string()
    .max(32)
    .regex(/^\[[0-9]+-[0-9]+\]$/)
    .refine(isAscending),
  'a range from low to high such as "[1-4]"',
  {
    // Without quotes, YAML reads [1-4] as a list of one string.
    coerce: (input) =>
      Array.isArray(input) && input.length === 1 && typeof input[0] === "string" ? `[${input[0]}]` : input,
  },
);

export const triggerIf = z
  .strictObject({
    unhealthyLessThanOrEqualTo: countOrPercent.optional().describe("A percentage is of the targets, rounded down."),
    unhealthyInRange: range.optional().describe("Takes precedence over unhealthyLessThanOrEqualTo."),
  })
  .describe("Repairs only while this many of a cluster's selected Machines are not healthy.");

function isTimeZone(name: string): boolean {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone !== "";
  } catch {
    return false;
  }
}

const clockTime = patterned(/^([01][0-9]|2[0-3]):[0-5][0-9]$/, 5, 'a time from "00:00" to "23:59"');

const timeZone = scalar(z.string().refine(isTimeZone), "an IANA time zone such as Europe/Berlin")
  .optional()
  .describe("Absent: UTC.");

const date = scalar(z.iso.date().regex(/^2/), 'a date such as "2027-12-24"');

const freeze = z
  .strictObject({
    start: date.describe("The first day on which no repair starts."),
    end: date.optional().describe("The last such day. Absent: it lasts one day."),
    timeZone,
    reason: text(200).optional().describe("Shown on each Machine that it holds."),
    exceptDeletedNodes: flag.optional().describe("Repairs a Machine whose Node is deleted all the same."),
  })
  .check(
    acrossFields(({ start, end }, report) => {
      if (typeof start === "string" && typeof end === "string" && end < start)
        report(["end"], `is before start (${start})`);
    }),
  );

const maintenance = z.strictObject({
  timeZone,
  windows: z
    .array(
      z.strictObject({
        days: z.array(oneOf(WEEKDAYS)).min(1).max(7).optional().describe("The days on which it opens. Absent: all."),
        start: clockTime,
        end: clockTime.describe("At or before start, it falls on the next day."),
      }),
    )
    .min(1)
    .max(50),
  exceptDeletedNodes: flag.optional().describe("Repairs a Machine whose Node is deleted at any time."),
});

const enabled = flag.optional();

const outage = z.strictObject({
  enabled,
  percent: integer(1, 100).optional().describe("The share of failing Nodes that makes an outage."),
  minNodes: integer(1).optional().describe("The fewest failing Nodes that make an outage."),
  deletedNodesAfterSeconds: seconds().optional().describe("After this long, deleted Nodes are repaired one at a time."),
});

const brakes = z.strictObject({
  clusterOutage: outage.optional().describe("Holds repairs while much of a cluster fails at once."),
  zoneOutage: outage.optional().describe("Holds repairs while much of one zone fails at once."),
  controlPlane: z.strictObject({ enabled }).optional().describe("Keeps the control plane's quorum."),
  upgrading: z
    .strictObject({ enabled, expiresAfterSeconds: seconds().optional() })
    .optional()
    .describe("Holds a Machine that is being updated in place."),
  chain: z
    .strictObject({
      enabled,
      retryLimit: integer(0).optional(),
      backoffSeconds: seconds().optional(),
      resetAfterSeconds: seconds().optional(),
    })
    .optional()
    .describe("Slows and then stops the replacement of replacements."),
});

const repeats = z.strictObject({
  count: integer(2, 1000).describe("How many failures make a repeat offender, the present one included."),
  withinSeconds: integer(1, LONGEST_REPEAT_WINDOW_SECONDS).describe("The window in which they count: 90 days at most."),
  steps: steps.optional().describe("Used in place of any others. Absent: its repair is held, with an alert."),
});

export const remediationSchema: z.ZodType<RemediationSpec> = z.strictObject({
  triggerIf: triggerIf.optional(),
  maxInFlight: countOrPercent.optional().describe("Repairs at once in each pool. A percentage is rounded up."),
  templateRef: templateRef.optional().describe("Repairs through an external remediation template."),
  steps: steps.optional().describe("Tried in order. Absent: templateRef if set, else Replace."),
  repeats: repeats.optional().describe("What to do with a host that keeps failing."),
  recoverySeconds: seconds().optional().describe("How long a Machine must stay healthy before its repair closes."),
  giveUpAfterSeconds: seconds(1).optional().describe("How long a repair may take before it is given up."),
  maintenance: maintenance.optional().describe("Starts repairs only within these windows."),
  freezes: z.array(freeze).max(100).optional().describe("Dates on which no repair starts."),
  brakes: brakes.optional().describe("Tunes or turns off the brakes."),
});
