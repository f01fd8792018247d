import type { Instant } from "../../core/model/basics.ts";
import type { ObjectProblem, Observation, ViewChange } from "../../core/model/facts.ts";
import type { Inquiry, InquiryAnswer } from "../../core/model/remediation.ts";
import type { KubeClient } from "../../kube/client.ts";
import { messageOf } from "../../kube/errors.ts";
import type { ClusterFeed, Intervals, ObservationMethod, LiveRead } from "../contract.ts";
import { hasNodes, isLeftover, withoutNode } from "../objects/join.ts";
import { type NodeObject, parseNode } from "../objects/node.ts";
import { NODES } from "../resource.ts";
import { CHANGED_SINCE_READING } from "../writes/failure.ts";
import { answerInquiry } from "../writes/inquiries.ts";
import type { NodeReading, Subject } from "../writes/live-machine.ts";
import { carryOut } from "../writes/orders.ts";
import { Absences } from "./absences.ts";
import { type Freshness, oldestContact, worstOf } from "./freshness.ts";
import { KuredLock, readKuredLock } from "./kured-lock.ts";
import { LiveJoin } from "./live-join.ts";
import { NodeClocks } from "./node-clocks.ts";
import { ObjectCache } from "./object-cache.ts";
import { Reporter } from "./reporter.ts";
import type { MachineSource, SourceEvent } from "./source.ts";
import { jittered, keepCredentialsFresh } from "./timers.ts";

interface Workload {
  client: KubeClient;
  nodes: ObjectCache<NodeObject>;
  close(): void;
}

/** Follows one cluster: a provider's Machines, joined to the cluster's Nodes. */
export class Feed implements ClusterFeed {
  readonly #reporter: Reporter;
  readonly #absences: Absences;
  readonly #clocks: NodeClocks;
  readonly #kured: KuredLock;
  readonly #join: LiveJoin;
  readonly #unsubscribe: () => void;
  #workload: Workload | null = null;
  #sourceProblems: ObjectProblem[] = [];
  /** Whether the Nodes have been read in full at least once. */
  #listed = false;
  #stopped = false;

  constructor(
    private readonly source: MachineSource,
    private readonly method: ObservationMethod,
    private readonly intervals: Intervals,
    listener: (change: ViewChange) => void,
    private readonly onStop: () => void,
    private readonly now: () => Instant = Date.now,
  ) {
    this.#clocks = new NodeClocks(now);
    this.#reporter = new Reporter(listener);
    this.#absences = new Absences({
      isGone: (uid, nodeName) => this.#isNodeGone(uid, nodeName),
      onAnswer: (uid) => this.#answered(uid),
      recheckMs: intervals.recheckMs,
    });
    this.#kured = new KuredLock({
      read: async () => (this.#workload ? readKuredLock(this.#workload.client) : []),
      onAnswer: (names) => (this.#reporter.live ? names.forEach((name) => this.#nodeChanged(name)) : this.#reconcile()),
    });
    this.#join = new LiveJoin({
      nodes: () => this.#workload?.nodes ?? null,
      absences: this.#absences,
      describe: (node) => this.#kured.describe(this.#clocks.describe(node)),
      recheckMs: intervals.recheckMs,
      onChange: (change) => this.#reporter.machine(change),
    });
    this.#unsubscribe = source.subscribe((event) => this.#onSourceEvent(event));
    queueMicrotask(() => this.#reconcile());
  }

  repeat(): void {
    this.#reporter.forget();
    this.#reconcile();
  }

  async poll(): Promise<void> {
    if (!this.#workload) this.#reconcile();
    await this.#workload?.nodes.poll();
    await Promise.all([this.#absences.answered(), this.#kured.answered()]);
  }

  lastContactAt(): Instant | null {
    const nodes = this.#workload ? [this.#workload.nodes.lastContactAt] : [];
    return oldestContact([this.source.lastContactAt(), ...nodes]);
  }

  async reread(uid: string): Promise<LiveRead> {
    // The brakes count a Machine's neighbours too, and a polled view of them may be minutes old.
    await Promise.all([this.source.refresh(), this.method === "POLL" ? this.poll() : null]);
    const source = this.source.freshness();
    if (this.#stopped) throw new Error("The cluster is no longer followed.");
    if (source.kind !== "current") throw new Error(staleness(source));

    const begunAt = performance.now();
    const subject = await this.#readSubject(uid);
    await Promise.all([this.#absences.answered(uid), this.#kured.answered()]);
    // The listener is to judge what was read, so it must have heard that, and nothing must have changed since.
    const [unheard, heard] = [this.#obstacle(), this.#join.get(uid)];
    const obstacle = (): string | null =>
      this.#obstacle() ?? unheard ?? (this.#join.get(uid) === heard ? null : CHANGED_SINCE_READING);
    return {
      observation: this.#observationOf(uid, subject),
      begunAt,
      write: (order, signal, isDue = () => true) =>
        carryOut(order, subject, obstacle(), signal, () => obstacle() === null && isDue()),
    };
  }

  async inquire(inquiry: Inquiry, signal: AbortSignal): Promise<InquiryAnswer> {
    return answerInquiry(inquiry, await this.#readSubject(inquiry.machineUid), signal);
  }

  stop(): void {
    this.#stopped = true;
    this.#reporter.stop();
    this.#unsubscribe();
    this.#join.cancelRecheck();
    this.#closeWorkload();
    this.onStop();
  }

  #freshness(): Freshness {
    return worstOf([this.source.freshness(), ...(this.#workload ? [this.#workload.nodes.freshness] : [])]);
  }

  /** Why no repair may start now; null if one may. */
  #obstacle(): string | null {
    return this.#reporter.live ? null : staleness(this.#freshness());
  }

  #onSourceEvent(event: SourceEvent): void {
    if (event.kind === "reset") return this.#reconcile();
    if (event.kind === "cluster") return this.#clusterChanged();
    if (!this.#reporter.live) return;
    if (event.kind === "machine") this.#join.setMachine(event.entry);
    else this.#join.removeMachine(event.uid);
    this.#reportProblems();
  }

  #clusterChanged(): void {
    const facts = this.#reporter.live && this.source.freshness().kind === "current" ? this.source.facts() : null;
    if (!facts || hasNodes(facts) !== (this.#workload !== null)) return this.#reconcile();
    this.#reporter.cluster(facts);
    this.#sourceProblems = this.source.problems();
    this.#reportProblems();
  }

  #nodeChanged(name: string | undefined): void {
    if (name === undefined || !this.#reporter.live) return;
    this.#join.nodeChanged(name);
    this.#reportProblems();
  }

  #answered(uid: string): void {
    if (this.#reporter.live) this.#join.observe(uid);
    else if (!this.#absences.pending) this.#reconcile();
  }

  /** Builds the whole view again, and reports it unless a part of it is missing or still being confirmed. */
  #reconcile(): void {
    if (this.#stopped) return;
    this.#reporter.suspend();
    this.#join.cancelRecheck();
    const facts = this.source.freshness().kind === "current" ? this.source.facts() : null;
    if (facts && hasNodes(facts)) this.#workload ??= this.#openWorkload();
    else if (facts) this.#closeWorkload();

    const freshness = this.#freshness();
    if (freshness.kind === "lost") {
      this.#absences.clear();
      this.#reporter.lost(freshness);
    } else if (freshness.kind === "current" && facts) {
      this.#join.reset(this.source.entries());
      if (this.#absences.pending || this.#kured.pending) return;
      this.#reporter.synced(facts, () => this.#join.observations());
    } else {
      return;
    }
    this.#sourceProblems = this.source.problems();
    if (this.#reporter.live || this.#sourceProblems.length > 0) this.#reportProblems();
  }

  #reportProblems(): void {
    const nameless = this.#workload?.nodes.nameless() ?? [];
    this.#reporter.problems([...this.#sourceProblems, ...this.#join.problems(), ...nameless]);
  }

  #openWorkload(): Workload {
    const client = this.source.openWorkload();
    const nodes: ObjectCache<NodeObject> = new ObjectCache({
      client,
      resource: NODES,
      namespace: null,
      method: this.method,
      parse: (raw) => this.#takeNode(nodes, raw),
      onChange: ({ before, after }) => this.#nodeChanged((after ?? before)?.name),
      onReset: () => {
        this.#listed ||= nodes.freshness.kind === "current";
        this.#reconcile();
      },
    });
    const stopRefreshing = keepCredentialsFresh(client, this.intervals);
    // A Node that falls silent sends no event to say so.
    const sweep = (): void => {
      for (const { name } of this.#clocks.sweep(nodes.values())) this.#nodeChanged(name);
      this.#kured.sweep(nodes.values());
    };
    const sweeping = setInterval(sweep, jittered(this.intervals.silenceMs)).unref();
    const close = (): void => {
      stopRefreshing();
      clearInterval(sweeping);
      nodes.stop();
      client.close();
    };
    return { client, nodes, close };
  }

  #takeNode(nodes: ObjectCache<NodeObject>, raw: unknown): NodeObject {
    const node = parseNode(raw);
    const { freshness, lastContactAt } = nodes;
    const seenAt = freshness.kind === "lost" ? freshness.sinceAt : lastContactAt;
    const maxAgeMs = seenAt === null || !this.#listed ? null : Date.now() - seenAt;
    const changed = this.#clocks.hear({ raw, node, previous: nodes.get("", node.name), maxAgeMs });
    // The cache reports only what differs in the Node as parsed, and has yet to take this one in.
    if (changed) queueMicrotask(() => this.#nodeChanged(node.name));
    return node;
  }

  #closeWorkload(): void {
    this.#listed = false;
    this.#absences.clear();
    this.#workload?.close();
    this.#workload = null;
  }

  /** A Node also goes when its Machine does, so the Machine is read as well: its stream may be the slower. */
  async #isNodeGone(uid: string, nodeName: string): Promise<boolean> {
    if ((await this.#workload?.nodes.read("", nodeName)) !== null) return false;
    await this.source.read(uid);
    return true;
  }

  async #readSubject(uid: string): Promise<Subject> {
    const known = this.#join.get(uid)?.machine;
    const knownName = known?.nodeName ?? null;
    const [machine, knownNode] = await Promise.all([this.source.read(uid), this.#readNode(knownName)]);
    if (machine) {
      // Its marks can be withdrawn even while its Node is out of reach, so an unread Node is no error here.
      const { nodeName } = machine.entry.facts;
      const node = nodeName === knownName ? knownNode : await this.#readNode(nodeName);
      if (node.kind === "absent" && nodeName !== null && this.#workload && this.#reporter.live) {
        this.#absences.confirm(uid, nodeName);
        this.#join.observe(uid);
      }
      return { machine, node: node.kind === "found" && isLeftover(machine.entry, node.read.value) ? ABSENT : node };
    }
    if (!known && !this.#reporter.live) throw new Error(staleness(this.#freshness()));
    if (known?.standIn && knownNode.kind === "unread") throw new Error(knownNode.reason);
    const standsIn = knownNode.kind === "found" && knownNode.read.value.uid === uid;
    return { machine: null, node: standsIn ? knownNode : ABSENT };
  }

  #observationOf(uid: string, { machine, node }: Subject): Observation | null {
    if (!machine && node.kind === "absent") return null;
    return this.#join.get(uid) ?? (machine && withoutNode(machine.entry, { kind: "unconfirmed" }));
  }

  async #readNode(name: string | null): Promise<NodeReading> {
    if (name === null || !this.#workload) return ABSENT;
    const { client, nodes } = this.#workload;
    if (nodes.freshness.kind !== "current") return { kind: "unread", reason: staleness(nodes.freshness) };
    try {
      const read = await nodes.read("", name);
      return read ? { kind: "found", client, nodes, read, now: this.now } : ABSENT;
    } catch (error) {
      return { kind: "unread", reason: `Cannot read Node ${name}: ${messageOf(error)}` };
    }
  }
}

const ABSENT: NodeReading = { kind: "absent" };

function staleness(freshness: Freshness): string {
  return freshness.kind === "lost" ? freshness.reason : "The cluster is still being read.";
}
