import type { IncidentRowFragment } from "../api/generated/operations.ts";
import { number } from "../ui/words.ts";

type Factor = IncidentRowFragment["factor"];

const KINDS: Record<Factor["kind"], string> = {
  ZONE: "Zone",
  REGION: "Region",
  OS_IMAGE: "OS image",
  KUBERNETES_VERSION: "Kubernetes",
  MANAGEMENT_CLUSTER: "Management cluster",
};

export function factorTitle({ kind, name }: Pick<Factor, "kind" | "name">): string {
  return `${KINDS[kind]} ${name}`;
}

/** Empty for a management cluster, whose loss says nothing of Nodes. */
export function shareOfNodes(failed: number, nodes: number): string {
  return nodes === 0 ? "" : `${number(failed)} of ${number(nodes)}`;
}
