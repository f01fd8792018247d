import { equal } from "../../core/equal.ts";
import type { ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import type { LinkOptions } from "../feed/connection.ts";
import { type AnyCache, ObjectCache } from "../feed/object-cache.ts";
import type { Change } from "../feed/object-store.ts";
import { SoleSource } from "../feed/sole-source.ts";
import type { MachineEntry } from "../objects/join.ts";
import { problemsOf } from "../objects/object.ts";
import type { Resource } from "../resource.ts";
import { invalidatePendingWrite } from "../writes/invalidate.ts";
import type { LiveMachine } from "../writes/live-machine.ts";
import { gardenerFacts } from "./cluster-facts.ts";
import { type GardenerMachine, parseGardenerMachine } from "./machine.ts";
import { type FindOwner, type GardenerOwner, type OwnerKind, parseGardenerOwner } from "./owners.ts";
import { gardenerEntry } from "./preservation.ts";
import { MACHINE_DEPLOYMENTS, MACHINE_SETS, MACHINES } from "./resources.ts";

/** One shoot's Machines, in its namespace of the seed. */
export class GardenerSource extends SoleSource {
  readonly #machines: ObjectCache<GardenerMachine>;
  readonly #owners: Record<OwnerKind, ObjectCache<GardenerOwner>>;

  readonly #findOwner: FindOwner = (kind, name) => this.#owners[kind].get(this.options.target.namespace ?? "", name);

  constructor(options: LinkOptions) {
    super(options);
    const { namespace } = options.target;
    const onReset = (): void => this.emit({ kind: "reset" });
    const shared = { client: this.client, namespace, method: options.method, onReset };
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

  facts(): ClusterFacts {
    return gardenerFacts(this.#machines.values(), this.#findOwner);
  }

  entries(): MachineEntry[] {
    return this.#machines.values().map((machine) => gardenerEntry(machine, this.#findOwner));
  }

  problems(): ObjectProblem[] {
    const owners = Object.values(this.#owners).flatMap((cache) => cache.values());
    return [...problemsOf(owners), ...this.caches().flatMap((cache) => cache.nameless())];
  }

  async read(uid: string): Promise<LiveMachine | null> {
    const read = await this.readMachine(this.#machines, uid);
    if (!read) return null;
    return {
      entry: gardenerEntry(read.value, this.#findOwner),
      eventSubject: { client: this.client, resource: MACHINES, object: read.value },
      replace: (write) => this.deleteMachine(this.#machines, MACHINES, read, write),
      request: null,
      // A Machine that is still here, and not being deleted, shows nothing of a Replace.
      withdraw: () => Promise.resolve(false),
      invalidatePendingWrite: (write) => invalidatePendingWrite(this.#machines, read, write),
    };
  }

  #machineChanged({ before, after }: Change<GardenerMachine>): void {
    if (before && before.uid !== after?.uid) this.emit({ kind: "machineGone", uid: before.uid });
    if (after) this.emit({ kind: "machine", entry: gardenerEntry(after, this.#findOwner) });
    const settingsOf = (machine?: GardenerMachine): unknown =>
      machine && [machine.uid, machine.deployment, machine.machineSet, machine.settings, machine.problem];
    if (!equal(settingsOf(before), settingsOf(after))) this.emit({ kind: "cluster" });
  }

  protected caches(): AnyCache[] {
    return [this.#machines, this.#owners.MachineSet, this.#owners.MachineDeployment];
  }
}
