import type { Labels } from "../model/basics.ts";
import type { FaultPlace } from "../model/fault.ts";
import type { Observation } from "../model/facts.ts";
import type { NodeTraits } from "../model/incident.ts";

/** It differs for each Node, so with it no two would share a stored set of labels. */
const HOSTNAME_LABEL = "kubernetes.io/hostname";

/** `traits` and `host` are those of its Node, as it is or last was. */
export function placeOf(
  { machine, node }: Observation,
  clusterLabels: Labels,
  traits: Pick<NodeTraits, "zone" | "osImage"> | null,
  host: string | null,
): FaultPlace {
  const all = { ...(node.kind === "present" && node.facts.labels), ...machine.labels, ...clusterLabels };
  const { [HOSTNAME_LABEL]: _, ...labels } = all;
  return {
    pool: machine.pool,
    zone: traits?.zone ?? machine.failureDomain,
    osImage: traits?.osImage ?? null,
    host: host ?? `machine:${machine.uid}`,
    labels,
  };
}
