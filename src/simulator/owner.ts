import type { LabelSelector } from "../core/model/basics.ts";
import { matchesSelector } from "../core/selector.ts";
import { conditionOf, type KubeObject, timestamp } from "./api/objects.ts";
import type { Change, Store } from "./api/store.ts";
import type { SimulatedCluster } from "./cluster.ts";
import { CLUSTER_NAME_LABEL, condition, PAUSED_ANNOTATION, REMEDIATE_ANNOTATION } from "./manifests.ts";
import { withCondition } from "./nodes.ts";
import { type OwnerPace, type RepairStep, stepOf } from "./repairs.ts";
import type { Timers } from "./timers.ts";

export interface OwnerContext {
  management: Store;
  timers: Timers;
  /** Whether MachineHealthChecks are simulated. If not, an annotation under one counts as passed on. */
  checksRun: boolean;
  clusterOf(namespace: string | undefined, name: string): { id: string; cluster: SimulatedCluster } | undefined;
}

/** Does what Cluster API's controllers do with a Machine that is handed over. It judges no Machine itself. */
export class Owner {
  readonly steps: RepairStep[] = [];
  /** The standing marks, by Machine UID. */
  readonly #marks = new Map<string | undefined, symbol>();

  /** With `false` it keeps its log and does nothing else. */
  constructor(
    private readonly context: OwnerContext,
    private readonly pace: Required<OwnerPace> | false,
  ) {
    context.management.of("Machine").listeners.add((change) => this.#changed(change));
  }

  #changed({ before, after: machine, deleted }: Change): void {
    const { uid, deletionTimestamp } = machine.metadata;
    if (deleted) this.#marks.delete(uid);
    if (deleted || before?.metadata.deletionTimestamp) return;
    if (deletionTimestamp) return this.#drain(machine);
    const marked = this.#isMarked(machine);
    if (marked && !this.#marks.has(uid)) this.#takeMark(machine);
    if (!marked && this.#marks.delete(uid)) this.#log(machine, "withdrawn");
    if (isHealthyButWaiting(machine)) this.#later(0, machine, (live) => this.#clearWaiting(live));
  }

  #isMarked(machine: KubeObject): boolean {
    const { namespace, labels = {}, annotations } = machine.metadata;
    const isFalse = (type: string): boolean => conditionOf(machine, type)?.status === "False";
    if (isFalse("HealthCheckSucceeded") && isFalse("OwnerRemediated")) return true;
    if (this.context.checksRun || annotations?.[REMEDIATE_ANNOTATION] === undefined) return false;
    const selects = ({ metadata, spec }: KubeObject): boolean =>
      metadata.namespace === namespace &&
      spec?.clusterName === labels[CLUSTER_NAME_LABEL] &&
      matchesSelector(spec?.selector as LabelSelector | undefined, labels);
    return this.context.management.of("MachineHealthCheck").all().some(selects);
  }

  #takeMark(machine: KubeObject): void {
    const mark = Symbol("mark");
    this.#marks.set(machine.metadata.uid, mark);
    this.#log(machine, "marked");
    this.#actOnMark(machine, mark);
  }

  #actOnMark(machine: KubeObject, mark: symbol): void {
    if (!this.pace) return;
    this.#later(this.pace.delayMs, machine, (live) => {
      if (this.#marks.get(live.metadata.uid) !== mark || !this.#home(live)?.cluster.has(live.metadata.name)) return;
      if (this.#isOwnerPaused(live)) return this.#actOnMark(live, mark);
      const { management } = this.context;
      const now = management.now();
      const acting = condition("OwnerRemediated", "False", now, "MachineDeleting", "Machine is deleting");
      const metadata = { ...live.metadata, deletionTimestamp: live.metadata.deletionTimestamp ?? timestamp(now) };
      management.of("Machine").put(withCondition({ ...live, metadata }, acting));
    });
  }

  #isOwnerPaused({ metadata }: KubeObject): boolean {
    const [owner] = (metadata.ownerReferences ?? []) as { name: string }[];
    const set = this.context.management.of("MachineSet").get(metadata.namespace, owner?.name ?? "");
    return set?.metadata.annotations?.[PAUSED_ANNOTATION] !== undefined;
  }

  #drain(machine: KubeObject): void {
    this.#log(machine, "deleting");
    if (!this.pace) return;
    const { drainMs, bootMs } = this.pace;
    // Cluster API deletes the Node first, so for a while the Machine names one that is gone.
    this.#later(drainMs / 2, machine, () => this.#home(machine)?.cluster.deleteNode(machine.metadata.name));
    this.#later(drainMs, machine, () => {
      const cluster = this.#home(machine)?.cluster;
      const replacement = cluster?.replace(machine.metadata.name);
      if (!cluster || !replacement) return;
      this.#log(machine, "replaced");
      this.context.timers.after(bootMs, () => cluster.joinNode(replacement));
    });
  }

  #clearWaiting(machine: KubeObject): void {
    if (!this.pace || !isHealthyButWaiting(machine)) return;
    const conditions = machine.status?.conditions?.filter(({ type }) => type !== "OwnerRemediated");
    this.context.management.of("Machine").put({ ...machine, status: { ...machine.status, conditions } });
  }

  #later(delayMs: number, { metadata }: KubeObject, act: (live: KubeObject) => void): void {
    this.context.timers.after(delayMs, () => {
      const live = this.context.management.of("Machine").get(metadata.namespace, metadata.name);
      if (live && live.metadata.uid === metadata.uid) act(live);
    });
  }

  #home({ metadata }: KubeObject): ReturnType<OwnerContext["clusterOf"]> {
    return this.context.clusterOf(metadata.namespace, metadata.labels?.[CLUSTER_NAME_LABEL] ?? "");
  }

  #log(machine: KubeObject, kind: RepairStep["kind"]): void {
    this.steps.push(stepOf(this.#home(machine)?.id ?? "", machine, kind));
  }
}

function isHealthyButWaiting(machine: KubeObject): boolean {
  return (
    conditionOf(machine, "HealthCheckSucceeded")?.status === "True" &&
    conditionOf(machine, "OwnerRemediated")?.status === "False" &&
    !machine.metadata.deletionTimestamp
  );
}
