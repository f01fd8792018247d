import { isRecord } from "../core/json.ts";
import { groupBy } from "../core/lists.ts";
import type { Instant, Labels } from "../core/model/basics.ts";
import type { ClassFacts, ClusterFacts, ObjectProblem, Observation } from "../core/model/facts.ts";
import { objectsIn } from "../manifests/document.ts";
import { NODES_ONLY_FACTS, standIn } from "./nodes-only/stand-in.ts";
import { digText } from "./objects/fields.ts";
import {
  expectsNode,
  hasNodes,
  isLeftover,
  type MachineEntry,
  sharesProviderId,
  withNode,
  withoutNode,
} from "./objects/join.ts";
import { NODE_CLUSTER_NAME, NODE_CLUSTER_NAMESPACE, type NodeObject, parseNode } from "./objects/node.ts";
import { heartbeatOf, withClock } from "./objects/node-clock.ts";
import { problemsOf } from "./objects/object.ts";
import type { UnjoinedCluster } from "./objects/unjoined.ts";
import { PROVIDER_NAMES, type ProviderName, PROVIDERS } from "./providers.ts";

export interface ClusterSnapshot {
  name: string;
  namespace: string;
  labels: Labels;
  provider: ProviderName;
  facts: ClusterFacts;
  observations: Observation[];
}

export interface Snapshot {
  clusters: ClusterSnapshot[];
  classes: ClassFacts[];
  problems: ObjectProblem[];
  warnings: string[];
}

type FoundCluster = UnjoinedCluster & { provider: ProviderName };

/** Nodes by themselves do not say which cluster they are from. */
const UNNAMED_CLUSTER: FoundCluster = {
  name: "cluster",
  namespace: "",
  labels: {},
  provider: "NODES_ONLY",
  facts: NODES_ONLY_FACTS,
  entries: [],
};

/** Sorts a dump of objects, such as `kubectl get` prints, into clusters. Each object is trimmed as it is added. */
export class SnapshotBuilder {
  readonly #collectors = PROVIDER_NAMES.flatMap((provider) => {
    const { offline } = PROVIDERS[provider];
    return offline ? { provider, group: offline.group, objects: offline.newCollector() } : [];
  });
  readonly #nodes = new Map<string, NodeObject>();
  readonly #problems: ObjectProblem[] = [];

  /** Given the moment at which it will be judged, it notes the Nodes whose heartbeats had stopped by then. */
  constructor(private readonly now?: Instant) {}

  add(object: unknown): void {
    for (const [item] of objectsIn(object)) if (isRecord(item)) this.#addOne(item);
  }

  build(): Snapshot {
    const warnings: string[] = [];
    const nodes = [...this.#nodes.values()];
    const unjoined = this.#collectors.flatMap(({ provider, objects }) =>
      objects.clusters(warnings).map((cluster) => ({ ...cluster, provider })),
    );
    if (unjoined.length === 0 && nodes.length > 0) unjoined.push(UNNAMED_CLUSTER);
    if (nodes.length === 0 && unjoined.some(({ facts, entries }) => hasNodes(facts) && entries.some(expectsNode))) {
      warnings.push("The input has no Nodes, so each Node that a Machine names counts as deleted.");
    }
    const byName = groupBy(nodes, ({ name }) => name);
    const unclaimed = new Set(nodes);
    const clusters = unjoined.map((cluster) => joinCluster(cluster, byName, unclaimed, warnings));
    addStandIns(clusters, unclaimed, warnings);
    return {
      clusters,
      classes: this.#collectors.flatMap(({ objects }) => objects.classes?.() ?? []),
      problems: [
        ...this.#problems,
        ...this.#collectors.flatMap(({ objects }) => objects.problems()),
        ...problemsOf(nodes),
      ],
      warnings,
    };
  }

  #addOne(object: Record<string, unknown>): void {
    const [group] = (digText(object, "apiVersion") ?? "").split("/");
    const kind = digText(object, "kind") ?? "";
    const isNode = group === "v1" && kind === "Node";
    const collector = this.#collectors.find((each) => each.group === group);
    if (!isNode && !collector) return;
    if (digText(object, "metadata", "name") === null) {
      this.#problems.push({ kind, name: "", message: "metadata.name: expected a name" });
    } else if (isNode) {
      const clock = { offsetSeconds: 0, heartbeatAt: heartbeatOf(object, "Ready"), heardAt: null };
      const node = withClock(parseNode(object), clock, this.now ?? 0);
      this.#nodes.set(JSON.stringify([node.name, node.uid, node.facts.providerId, node.annotations]), node);
    } else {
      collector?.objects.add(kind, object);
    }
  }
}

export function readSnapshot(objects: Iterable<unknown>): Snapshot {
  const builder = new SnapshotBuilder();
  for (const object of objects) builder.add(object);
  return builder.build();
}

function joinCluster(
  { entries, ...cluster }: FoundCluster,
  byName: Map<string, NodeObject[]>,
  unclaimed: Set<NodeObject>,
  warnings: string[],
): ClusterSnapshot {
  const byNodeName = groupBy(entries, ({ facts }) => facts.nodeName ?? "");
  for (const entry of entries) for (const claimed of candidates(entry, cluster, byName)) unclaimed.delete(claimed);
  const observe = (entry: MachineEntry): Observation => {
    const [node, ...others] = candidates(entry, cluster, byName).filter((each) => !isLeftover(entry, each));
    if (!hasNodes(cluster.facts)) return withoutNode(entry, null);
    if (!node) {
      const unnamed = [...unclaimed].find((each) => mayBelongTo(each, cluster) && sharesProviderId(entry, each));
      return withoutNode(entry, expectsNode(entry) ? { kind: "deleted" } : null, unnamed);
    }
    if (others.length === 0) return withNode(entry, node, byNodeName.get(node.name) ?? []);
    warnings.push(`Several Nodes are named ${node.name}, and nothing says which is Machine ${entry.facts.name}'s.`);
    return withoutNode(entry, { kind: "unconfirmed" });
  };
  return { ...cluster, observations: entries.map(observe) };
}

type ClusterName = Pick<ClusterSnapshot, "name" | "namespace">;

/** Node names repeat across clusters. */
function candidates(entry: MachineEntry, cluster: ClusterName, byName: Map<string, NodeObject[]>): NodeObject[] {
  const named = (byName.get(entry.facts.nodeName ?? "") ?? []).filter((node) => mayBelongTo(node, cluster));
  const exact = named.filter((node) => sharesProviderId(entry, node));
  return exact.length > 0 ? exact : named;
}

function mayBelongTo({ annotations }: NodeObject, { name, namespace }: ClusterName): boolean {
  return (
    (annotations[NODE_CLUSTER_NAME] ?? name) === name &&
    (annotations[NODE_CLUSTER_NAMESPACE] ?? namespace) === namespace
  );
}

function addStandIns(clusters: ClusterSnapshot[], unclaimed: Set<NodeObject>, warnings: string[]): void {
  const byName = groupBy(clusters, ({ name }) => name);
  const sole = clusters.length === 1 ? clusters : [];
  let strays = 0;
  for (const node of unclaimed) {
    const claimed = node.annotations[NODE_CLUSTER_NAME];
    const homes = claimed === undefined ? sole : (byName.get(claimed) ?? sole);
    const home = homes.find((cluster) => !PROVIDERS[cluster.provider].hasMachines || mayBelongTo(node, cluster));
    if (!home) strays++;
    else if (hasNodes(home.facts)) home.observations.push(standIn(node));
  }
  if (strays > 0) warnings.push(`Nodes left out, as they have no Machine and name no cluster of the input: ${strays}.`);
}
