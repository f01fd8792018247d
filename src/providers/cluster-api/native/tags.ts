import { createHash } from "node:crypto";
import { z } from "zod";

const BLOCK_ANNOTATION_PREFIX = "fleetmedic/delivered-";

const deliveredBlockSchema = z.object({
  policy: z.string(),
  version: z.number().int(),
  /** MachineDeployments on a Cluster, their classes on a ClusterClass. Null is the control plane. */
  parts: z.array(z.string().nullable()),
});

/** Says which health blocks of a Cluster or ClusterClass one policy wrote. */
export type DeliveredBlock = z.infer<typeof deliveredBlockSchema>;

/** A name that is valid in Kubernetes, and distinct for distinct words however they are cut or joined. */
function boundedName(words: string[], length: number): string {
  const digest = createHash("sha256").update(words.join("/")).digest("hex").slice(0, 8);
  const readable = words
    .join("-")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, length - digest.length - 1)
    .replace(/^-|-$/g, "");
  return `${readable}-${digest}`;
}

export function healthCheckName(policy: string, cluster: string): string {
  return boundedName([cluster, policy], 63);
}

/** Each policy has its own manager, since an apply drops whatever the same manager applied before and now omits. */
export function fieldManager(policy: string): string {
  return `fleetmedic-${boundedName([policy], 63)}`;
}

export function blockAnnotation(policy: string): string {
  return BLOCK_ANNOTATION_PREFIX + boundedName([policy], 53);
}

export function deliveredBlocks(annotations: Readonly<Record<string, string>> | undefined): DeliveredBlock[] {
  return Object.entries(annotations ?? {}).flatMap(([key, value]) => {
    const block = key.startsWith(BLOCK_ANNOTATION_PREFIX) ? parseBlock(value) : null;
    return block !== null && key === blockAnnotation(block.policy) ? [block] : [];
  });
}

function parseBlock(text: string): DeliveredBlock | null {
  try {
    return deliveredBlockSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
