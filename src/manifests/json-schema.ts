import { z } from "zod";
import { API_VERSION } from "./manifest.ts";
import { clusterModeSpecSchema } from "./schema/cluster-mode.ts";
import { objectName } from "./schema/fields.ts";
import { budgetSpecSchema, policyManifestSpecSchema } from "./schema/policy.ts";
import { receiverSpecSchema } from "./schema/receiver.ts";

const texts = z.record(z.string(), z.string()).optional();

function manifestOf(kind: string, spec: z.ZodType): z.ZodType {
  return z.object({
    apiVersion: z.literal(API_VERSION),
    kind: z.literal(kind),
    metadata: z.looseObject({ name: objectName, labels: texts, annotations: texts }),
    spec,
  });
}

/** For editors. It describes the proper spelling of each value; the reader also takes a few others. */
export function manifestJsonSchema(): Record<string, unknown> {
  const manifest = z
    .union([
      manifestOf("HealthPolicy", policyManifestSpecSchema),
      manifestOf("RemediationBudget", budgetSpecSchema),
      manifestOf("Receiver", receiverSpecSchema),
      manifestOf("ClusterMode", clusterModeSpecSchema),
    ])
    .meta({ title: "Fleetmedic manifest", description: "A HealthPolicy, RemediationBudget, Receiver or ClusterMode." });
  return z.toJSONSchema(manifest, { target: "draft-7" });
}
