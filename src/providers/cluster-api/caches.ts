import type { KubeClient } from "../../kube/client.ts";
import type { ObservationMethod } from "../contract.ts";
import { type AnyCache, type CacheOptions, ObjectCache } from "../feed/object-cache.ts";
import type { Change } from "../feed/object-store.ts";
import type { SourceEvent } from "../feed/source.ts";
import { type Parsed, qualifiedName } from "../objects/object.ts";
import { type CapiCluster, parseCluster } from "./cluster.ts";
import { type CapiClass, parseClusterClass } from "./cluster-class.ts";
import { type CapiHealthCheck, parseHealthCheck } from "./health-check.ts";
import { type CapiMachine, parseMachine } from "./machine.ts";
import { type CapiVersion, CLUSTER_NAME_LABEL, clusterKeyOf } from "./names.ts";
import { type CapiKind, capiResource } from "./resources.ts";

export interface CachesOptions {
  client: KubeClient;
  namespace: string | null;
  method: ObservationMethod;
  /** False where the registration is one workload cluster. */
  isShared: boolean;
  /** The names of the clusters whose Machines are read. Null: all. */
  share: ReadonlySet<string> | null;
  /** The Machines of the clusters with these names have been read, or no longer are. */
  onCoverage: (clusterNames: string[]) => void;
  onClusterEvent: (clusterKey: string, event: SourceEvent) => void;
  /** A Cluster or a ClusterClass has changed. */
  onInventory: () => void;
  onReset: () => void;
}

/** A management cluster's objects in one API version. Each change is routed to the cluster that it concerns. */
export class Caches {
  /** Grouped by the class that they use. */
  readonly clusters: ObjectCache<CapiCluster>;
  readonly classes: ObjectCache<CapiClass>;
  /** These two are grouped by cluster. */
  readonly machines: ObjectCache<CapiMachine>;
  readonly checks: ObjectCache<CapiHealthCheck>;

  constructor(
    readonly version: CapiVersion,
    private readonly options: CachesOptions,
  ) {
    this.clusters = this.#open("Cluster", {
      parse: parseCluster,
      groupOf: ({ topology }) => (topology ? qualifiedName(topology.classRef) : ""),
      onChange: (change) => this.#inventoryChanged(sidesOf(change)),
    });
    this.classes = this.#open("ClusterClass", {
      parse: parseClusterClass,
      emptyOn: ["notFound", "permission"],
      onChange: (change) =>
        this.#inventoryChanged(
          sidesOf(change).flatMap((side) => [...this.clusters.group(qualifiedName(side)).values()]),
        ),
    });
    this.machines = this.#open("Machine", {
      parse: parseMachine,
      division: { label: CLUSTER_NAME_LABEL, values: options.share, onCoverage: options.onCoverage },
      groupOf: clusterKeyOf,
      onChange: (change) => this.#machineChanged(change),
    });
    this.checks = this.#open("MachineHealthCheck", {
      parse: parseHealthCheck,
      groupOf: clusterKeyOf,
      onChange: (change) => this.#factsChanged(sidesOf(change).map(clusterKeyOf)),
    });
  }

  all(): AnyCache[] {
    return [this.machines, this.clusters, this.checks, this.classes];
  }

  #open<Value extends Parsed>(
    kind: CapiKind,
    own: Pick<CacheOptions<Value>, "parse" | "groupOf" | "emptyOn" | "division" | "onChange">,
  ): ObjectCache<Value> {
    const { client, namespace, method, isShared, onReset } = this.options;
    const resource = capiResource(this.version, kind);
    return new ObjectCache({ client, namespace, method, isShared, onReset, resource, ...own });
  }

  #inventoryChanged(clusters: CapiCluster[]): void {
    this.options.onInventory();
    this.#factsChanged(clusters.map(qualifiedName));
  }

  #factsChanged(clusterKeys: string[]): void {
    for (const key of new Set(clusterKeys)) this.options.onClusterEvent(key, { kind: "cluster" });
  }

  #machineChanged({ before, after }: Change<CapiMachine>): void {
    const { onClusterEvent } = this.options;
    if (before && (before.uid !== after?.uid || clusterKeyOf(before) !== clusterKeyOf(after))) {
      onClusterEvent(clusterKeyOf(before), { kind: "machineGone", uid: before.uid });
    }
    if (after) onClusterEvent(clusterKeyOf(after), { kind: "machine", entry: after });
  }
}

function sidesOf<Value>({ before, after }: Change<Value>): Value[] {
  return [before, after].filter((side) => side !== undefined);
}
