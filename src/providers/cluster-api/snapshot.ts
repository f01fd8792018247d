import { isRecord } from "../../core/json.ts";
import { groupBy } from "../../core/lists.ts";
import type { ClassFacts, ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import { dig } from "../objects/fields.ts";
import { type Parsed, problemsOf, qualifiedName } from "../objects/object.ts";
import type { UnjoinedCluster } from "../objects/unjoined.ts";
import { type CapiCluster, parseCluster } from "./cluster.ts";
import { type CapiClass, classFacts, parseClusterClass } from "./cluster-class.ts";
import { clusterFacts } from "./cluster-facts.ts";
import { type CapiHealthCheck, parseHealthCheck } from "./health-check.ts";
import { type CapiMachine, parseMachine } from "./machine.ts";
import { CLUSTER_NAME_LABEL, clusterKeyOf } from "./names.ts";

/** The Cluster API objects of a dump. One that is given twice counts once, as it was given last. */
export class CapiObjects {
  readonly #clusters = new Map<string, CapiCluster>();
  readonly #classes = new Map<string, CapiClass>();
  readonly #machines = new Map<string, CapiMachine>();
  readonly #checks = new Map<string, CapiHealthCheck>();

  add(kind: string, object: Record<string, unknown>): void {
    const metadata = dig(object, "metadata");
    const raw = { ...object, metadata: { namespace: "default", ...(isRecord(metadata) && metadata) } };
    if (kind === "Cluster") keep(this.#clusters, parseCluster(raw));
    else if (kind === "ClusterClass") keep(this.#classes, parseClusterClass(raw));
    else if (kind === "Machine") keep(this.#machines, parseMachine(raw));
    else if (kind === "MachineHealthCheck") keep(this.#checks, parseHealthCheck(raw));
  }

  classes(): ClassFacts[] {
    return [...this.#classes.values()].map(classFacts);
  }

  problems(): ObjectProblem[] {
    return [this.#clusters, this.#classes, this.#checks, this.#machines].flatMap((each) => problemsOf(each.values()));
  }

  clusters(warnings: string[]): UnjoinedCluster[] {
    const machines = groupBy(this.#machines.values(), clusterKeyOf);
    const checks = groupBy(this.#checks.values(), clusterKeyOf);
    const clusters = new Map(this.#clusters);
    for (const [key, [member]] of [...checks, ...machines]) {
      if (clusters.has(key) || !member?.clusterName) continue;
      warnings.push(`Cluster ${key} is not in the input, so it is taken to be ready and not paused.`);
      clusters.set(key, assumedCluster(member.clusterName, member.namespace));
    }
    return [...clusters].flatMap(([key, cluster]) => {
      if (cluster.problem) return [];
      const clusterClass = cluster.topology ? this.#classes.get(qualifiedName(cluster.topology.classRef)) : undefined;
      const entries = machines.get(key) ?? [];
      const facts = onlyLabelled(clusterFacts(cluster, checks.get(key) ?? [], clusterClass), entries);
      const { name, namespace, labels } = cluster;
      return { name, namespace, labels, facts, entries };
    });
  }
}

function keep<Item extends Parsed>(objects: Map<string, Item>, object: Item): void {
  objects.set(qualifiedName(object), object);
}

function assumedCluster(name: string, namespace: string): CapiCluster {
  const cluster = parseCluster({ metadata: { name, namespace } });
  return { ...cluster, infrastructureReadyAt: 0, controlPlaneInitializedAt: 0 };
}

/** A MachineHealthCheck needs the cluster-name label. A webhook sets it on live Machines, but a file may lack it. */
function onlyLabelled(facts: ClusterFacts, machines: CapiMachine[]): ClusterFacts {
  if (machines.every((machine) => CLUSTER_NAME_LABEL in machine.facts.labels)) return facts;
  const labelled = { key: CLUSTER_NAME_LABEL, operator: "Exists" } as const;
  const mirroredChecks = facts.mirroredChecks.map((check) => ({
    ...check,
    selector: { ...check.selector, matchExpressions: [...(check.selector.matchExpressions ?? []), labelled] },
  }));
  return { ...facts, mirroredChecks };
}
