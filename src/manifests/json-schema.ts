import { z } from "zod";
import { API_VERSION } from "./manifest.ts";
import { objectName } from "./schema/fields.ts";
import { budgetSpecSchema, policySpecSchema } from "./schema/policy.ts";

function manifestOf(kind: string, spec: z.ZodType): z.ZodType {
  return z.object({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal(kind),
    metadata: z.looseObject({ name: objectName }),
    spec,
  });
}

/** For editors. It describes the proper spelling of each value; the reader also takes a few others. */
export function manifestJsonSchema(): Record<string, unknown> {
  const manifest = z
    .union([manifestOf("HealthPolicy", policySpecSchema), manifestOf("RemediationBudget", budgetSpecSchema)])
    .meta({ title: "Fleetmedic manifest", description: "A HealthPolicy or a RemediationBudget." });
  return z.toJSONSchema(manifest, { target: "draft-7" });
}
