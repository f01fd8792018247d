import { equal } from "../../core/equal.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import type { KubeClient } from "../../kube/client.ts";
import { clientFor } from "../credentials.ts";
import type { LinkOptions } from "../feed/connection.ts";
import { type Freshness, oldestContact, worstOf } from "../feed/freshness.ts";
import { type AnyCache, type LiveObject, ObjectCache, preconditionsOf } from "../feed/object-cache.ts";
import type { Change } from "../feed/object-store.ts";
import type { MachineSource, SourceEvent } from "../feed/source.ts";
import { keepCredentialsFresh } from "../feed/timers.ts";
import type { MachineEntry } from "../objects/join.ts";
import { problemsOf } from "../objects/object.ts";
import { objectPath, type Resource } from "../resource.ts";
import { invalidatePendingWrite } from "../writes/invalidate.ts";
import type { LiveMachine, Write } from "../writes/live-machine.ts";
import { gardenerFacts } from "./cluster-facts.ts";
import { type GardenerMachine, parseGardenerMachine } from "./machine.ts";
import { type FindOwner, type GardenerOwner, type OwnerKind, parseGardenerOwner } from "./owners.ts";
import { gardenerEntry } from "./preservation.ts";
import { MACHINE_DEPLOYMENTS, MACHINE_SETS, MACHINES } from "./resources.ts";

/** One shoot's Machines, in its namespace of the seed. */
export class GardenerSource implements MachineSource {
  readonly #client: KubeClient;
  readonly #machines: ObjectCache<GardenerMachine>;
  readonly #owners: Record<OwnerKind, ObjectCache<GardenerOwner>>;
  readonly #listeners = new Set<(event: SourceEvent) => void>();
  readonly #stopRefreshing: () => void;

  readonly #findOwner: FindOwner = (kind, name) => this.#owners[kind].get(this.options.target.namespace ?? "", name);

  constructor(private readonly options: LinkOptions) {
    const { access, namespace } = options.target;
    this.#client = clientFor(access.machines ?? access.cluster, options);
    this.#stopRefreshing = keepCredentialsFresh(this.#client, options.intervals);
    const onReset = (): void => this.#emit({ kind: "reset" });
    const shared = { client: this.#client, namespace, method: options.method, onReset };
    // Only a freeze or the like changes an owner as we read it, and that bears on all of its Machines.
    const owners = (resource: Resource, kind: OwnerKind): ObjectCache<GardenerOwner> =>
      new ObjectCache({ ...shared, resource, parse: (raw) => parseGardenerOwner(raw, kind), onChange: onReset });
    this.#owners = {
      MachineSet: owners(MACHINE_SETS, "MachineSet"),
      MachineDeployment: owners(MACHINE_DEPLOYMENTS, "MachineDeployment"),
    };
    this.#machines = new ObjectCache({
      ...shared,
      resource: MACHINES,
      parse: parseGardenerMachine,
      onChange: (change) => this.#machineChanged(change),
    });
  }

  freshness(): Freshness {
    return worstOf(this.#caches().map((cache) => cache.freshness));
  }

  lastContactAt(): Instant | null {
    return oldestContact(this.#caches().map((cache) => cache.lastContactAt));
  }

  facts(): ClusterFacts {
    return gardenerFacts(this.#machines.values(), this.#findOwner);
  }

  entries(): MachineEntry[] {
    return this.#machines.values().map((machine) => gardenerEntry(machine, this.#findOwner));
  }

  problems(): ObjectProblem[] {
    const owners = Object.values(this.#owners).flatMap((cache) => cache.values());
    return [...problemsOf(owners), ...this.#caches().flatMap((cache) => cache.nameless())];
  }

  subscribe(listener: (event: SourceEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async refresh(): Promise<void> {
    await Promise.all(this.#caches().map((cache) => cache.poll()));
  }

  async read(uid: string): Promise<LiveMachine | null> {
    const known = this.#machines.values().find((machine) => machine.uid === uid);
    const read = known && (await this.#machines.read(known.namespace, known.name));
    if (!read || read.value.uid !== uid) return null;
    return {
      entry: gardenerEntry(read.value, this.#findOwner),
      eventSubject: { client: this.#client, resource: MACHINES, object: read.value },
      replace: (write) => this.#delete(read, write),
      request: null,
      // A Machine that is still here, and not being deleted, shows nothing of a Replace.
      withdraw: () => Promise.resolve(false),
      invalidatePendingWrite: (write) => invalidatePendingWrite(this.#machines, read, write),
    };
  }

  openWorkload(): KubeClient {
    return clientFor(this.options.target.access.cluster, this.options);
  }

  close(): void {
    this.#stopRefreshing();
    for (const cache of this.#caches()) cache.stop();
    this.#client.close();
  }

  /** The controller drains the Node, and the MachineSet makes another Machine. */
  async #delete({ raw, value }: LiveObject<GardenerMachine>, { signal }: Write): Promise<boolean> {
    const { namespace, name } = value;
    const path = objectPath(MACHINES, namespace, name);
    const deleted = await this.#client.deleteIfPresent(path, { preconditions: preconditionsOf(raw) }, { signal });
    // So that a polled view shows the deletion before its next poll.
    if (this.options.method === "POLL") await this.#machines.read(namespace, name).catch(() => null);
    return deleted;
  }

  #machineChanged({ before, after }: Change<GardenerMachine>): void {
    if (before && before.uid !== after?.uid) this.#emit({ kind: "machineGone", uid: before.uid });
    if (after) this.#emit({ kind: "machine", entry: gardenerEntry(after, this.#findOwner) });
    const settingsOf = (machine?: GardenerMachine): unknown =>
      machine && [machine.uid, machine.deployment, machine.machineSet, machine.settings, machine.problem];
    if (!equal(settingsOf(before), settingsOf(after))) this.#emit({ kind: "cluster" });
  }

  #caches(): AnyCache[] {
    return [this.#machines, this.#owners.MachineSet, this.#owners.MachineDeployment];
  }

  #emit(event: SourceEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}
