import { z } from "zod";
import { isRecord } from "../core/json.ts";
import type { LabelSelector } from "../core/model/basics.ts";
import type { HealthBlock } from "../core/model/facts.ts";
import { mistakesIn, mistakeText } from "../core/policy/mistakes.ts";
import { STATUSES } from "../core/policy/rules.ts";
import { asNumber } from "./schema/fields.ts";
import { describeValue, type Fields, formatPath, type Path, valueAt, withoutEmpty, withoutNulls } from "./tree.ts";
import { upgradeBlock } from "./upgrade.ts";

// Checks found in a cluster have passed its API server, and are mirrored as its controller reads them. So nothing is
// corrected here: a status of "false" stays, and never matches.

export type Malformed = { kind: "malformed"; message: string };

// A boolean comes only from a file, where YAML read an unquoted False.
const status = z.union([z.string(), z.boolean().transform((value) => (value ? "True" : "False"))]);
const rules = z.array(z.object({ type: z.string(), status, timeoutSeconds: z.number().default(0) })).optional();
const limit = z.union([z.number(), z.string()]).optional();

const blockSchema = z.object({
  enabled: z.boolean().optional(),
  checks: z
    .object({
      nodeStartupTimeoutSeconds: z.number().optional(),
      unhealthyNodeConditions: rules,
      unhealthyMachineConditions: rules,
    })
    .optional(),
  remediation: z
    .object({
      triggerIf: z.object({ unhealthyLessThanOrEqualTo: limit, unhealthyInRange: z.string().optional() }).optional(),
      templateRef: z.object({ apiVersion: z.string(), kind: z.string(), name: z.string() }).optional(),
      maxInFlight: limit,
    })
    .optional(),
});

const operator = z.enum(["In", "NotIn", "Exists", "DoesNotExist"]);

const targetSchema = z.object({
  selector: z.object({
    matchLabels: z.record(z.string(), z.string()).optional(),
    matchExpressions: z
      .array(z.object({ key: z.string(), operator, values: z.array(z.string()).optional() }))
      .optional(),
  }),
});

function malformed(path: Path, message: string): Malformed {
  return { kind: "malformed", message: `${formatPath(path)}: ${message}` };
}

function firstIssue({ issues: [issue] }: z.ZodError): [Path, string] {
  return [issue?.path.filter((step) => typeof step !== "symbol") ?? [], issue?.message ?? "is invalid"];
}

function warningsOf({ checks, remediation }: HealthBlock, system: string): string[] {
  const warnings = [...(checks?.unhealthyNodeConditions ?? []), ...(checks?.unhealthyMachineConditions ?? [])]
    .filter((rule) => !STATUSES.includes(rule.status ?? ""))
    .map(
      (rule) =>
        `${system} never matches the status ${describeValue(rule.status)} in the rule on ${rule.type}: a condition is True, False or Unknown.`,
    );
  warnings.push(...mistakesIn(checks).map((mistake) => mistakeText(mistake, "cluster")));
  const { unhealthyInRange: range, unhealthyLessThanOrEqualTo: atMost } = remediation?.triggerIf ?? {};
  const [low = 0, high = 0] = range?.match(/\d+/g)?.map(Number) ?? [];
  if (low > high) warnings.push(`The range ${range} is empty, so ${system} never remediates.`);
  if (range === undefined && String(atMost).startsWith("-")) {
    warnings.push(`The limit ${atMost} is negative, so ${system} never remediates.`);
  }
  return warnings;
}

type BlockResult = { kind: "read"; block: HealthBlock | null; enabled: boolean | null; warnings: string[] } | Malformed;

function readBlock(written: Fields, base: Path, system = "Cluster API"): BlockResult {
  const upgraded = upgradeBlock(written, "v1beta2");
  const [error] = upgraded.errors;
  if (error) return malformed([...base, ...error.path], error.message);
  const parsed = blockSchema.safeParse(upgraded.value);
  if (!parsed.success) {
    const [path, message] = firstIssue(parsed.error);
    return malformed([...base, ...upgraded.writtenAt(path)], message);
  }
  const { enabled = null, checks = {}, remediation = {} } = parsed.data;
  const block = withoutEmpty({ checks: withoutEmpty(checks), remediation: withoutEmpty(remediation) });
  return {
    kind: "read",
    block: Object.keys(block).length > 0 ? block : null,
    enabled,
    warnings: warningsOf(block, system),
  };
}

export interface LiveHealthCheck {
  kind: "read";
  selector: LabelSelector;
  block: HealthBlock;
  warnings: string[];
}

function readCheck<Target extends { selector: LabelSelector }>(
  spec: unknown,
  schema: z.ZodType<Target>,
  system?: string,
): (LiveHealthCheck & Target) | Malformed {
  if (!isRecord(spec)) return malformed(["spec"], "is required");
  const target = schema.safeParse(spec);
  if (!target.success) {
    const [path, message] = firstIssue(target.error);
    return malformed(["spec", ...path], message);
  }
  const result = readBlock(spec, ["spec"], system);
  return result.kind === "malformed"
    ? result
    : { kind: "read", ...target.data, block: result.block ?? {}, warnings: result.warnings };
}

const clusterApiTarget = z.object({ clusterName: z.string().min(1), ...targetSchema.shape });

export function liveMachineHealthCheck(object: unknown): (LiveHealthCheck & { clusterName: string }) | Malformed {
  return readCheck(withoutNulls(valueAt(object, ["spec"])), clusterApiTarget);
}

export function liveOpenShiftHealthCheck(object: unknown): LiveHealthCheck | Malformed {
  const spec = withoutNulls(valueAt(object, ["spec"]));
  // Unlike Cluster API, OpenShift takes a quoted number for a count.
  if (isRecord(spec) && spec.maxUnhealthy !== undefined) spec.maxUnhealthy = asNumber(spec.maxUnhealthy);
  return readCheck(spec, targetSchema, "OpenShift");
}

/** `part` holds the block: the control plane or a MachineDeployment, of a ClusterClass or of a Cluster's topology. */
export function liveHealthBlock(part: unknown): BlockResult {
  const key = valueAt(part, ["healthCheck"]) ? "healthCheck" : "machineHealthCheck";
  const written = withoutNulls(valueAt(part, [key])) ?? {};
  if (!isRecord(written)) return malformed([key], `must be a map, not ${describeValue(written)}`);
  const result = readBlock(written, [key]);
  // v1beta1 keeps this beside the block.
  const maxInFlight = limit.safeParse(valueAt(part, ["strategy", "remediation", "maxInFlight"])).data;
  if (result.kind === "malformed" || maxInFlight === undefined) return result;
  return { ...result, block: { ...result.block, remediation: { maxInFlight, ...result.block?.remediation } } };
}
