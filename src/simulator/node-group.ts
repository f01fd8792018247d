import type { KubeObject } from "./api/objects.ts";
import type { ApiServer } from "./api/server.ts";
import type { Change } from "./api/store.ts";
import { ZONE_LABEL } from "./manifests.ts";
import { ClusterOfNodes, FLEET_AGE_MS, type StandaloneSpec, zoneOf } from "./nodes.ts";
import { type RepairStep, stepOf, type ReplacementContext } from "./repairs.ts";

/**
 * A cluster with no Machines. Its cloud's node group replaces a Node that is deleted or stays cordoned, so the log of
 * repairs counts a cordon as a mark.
 */
export class NodeGroup extends ClusterOfNodes {
  readonly #context: ReplacementContext;
  /** The standing cordons, by Node name. */
  readonly #cordons = new Map<string, symbol>();
  #made = 0;

  constructor({ name, machines }: StandaloneSpec, server: ApiServer, context: ReplacementContext) {
    super(name, server);
    this.#context = context;
    for (let index = 0; index < machines; index++) this.#addNode(Date.now() - FLEET_AGE_MS);
    this.nodes.listeners.add((change) => this.#changed(change));
  }

  /** Oldest first. */
  machines(zone?: string): string[] {
    return Array.from({ length: this.#made }, (_, index) => `${this.name}-m${index}`).filter((name) => {
      const node = this.nodes.get(undefined, name);
      return node && (zone === undefined || node.metadata.labels?.[ZONE_LABEL] === zone);
    });
  }

  #changed({ after: node, deleted }: Change): void {
    const { name } = node.metadata;
    if (deleted) return this.#replace(node);
    const cordoned = node.spec?.unschedulable === true;
    if (cordoned && !this.#cordons.has(name)) this.#takeCordon(node);
    if (!cordoned && this.#cordons.delete(name)) this.#log(node, "withdrawn");
  }

  #takeCordon(node: KubeObject): void {
    const { timers, pace } = this.#context;
    const { name } = node.metadata;
    const cordon = Symbol("cordon");
    this.#cordons.set(name, cordon);
    this.#log(node, "marked");
    if (!pace) return;
    timers.after(pace.delayMs, () => {
      if (this.#cordons.get(name) !== cordon) return;
      this.#log(node, "deleting");
      timers.after(pace.drainMs, () => this.deleteNode(name));
    });
  }

  #replace(node: KubeObject): void {
    const { timers, pace } = this.#context;
    this.#cordons.delete(node.metadata.name);
    if (!pace) return;
    this.#log(node, "replaced");
    timers.after(pace.bootMs, () => this.#addNode(this.server.store.now()));
  }

  #addNode(since: number): void {
    const index = this.#made++;
    const labels = { pool: "workers", "eks.amazonaws.com/nodegroup": "workers" };
    this.addWorkerNode({ name: `${this.name}-m${index}`, zone: zoneOf(index), since }, labels);
  }

  #log(node: KubeObject, kind: RepairStep["kind"]): void {
    this.#context.steps.push(stepOf(this.name, node, kind));
  }
}
