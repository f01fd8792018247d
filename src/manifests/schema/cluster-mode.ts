import { z } from "zod";
import { type ClusterModeSpec, MODE_WORDS } from "../../core/cluster-mode.ts";
import { anyCase, integer, MAX_INT32 } from "./fields.ts";
import { selectorSchema } from "./selector.ts";

export const clusterModeSpecSchema: z.ZodType<ClusterModeSpec> = z.strictObject({
  mode: anyCase(MODE_WORDS).describe("What may be done in the selected clusters, up to their registration's mode."),
  clusterSelector: selectorSchema.optional().describe("Absent: every cluster."),
  priority: integer(-MAX_INT32).optional().describe("The highest decides, then the mode that does least. Absent: 0."),
});
