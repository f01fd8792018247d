import type { Repairs } from "./open-repairs.ts";
import type { Tracked } from "./tracked.ts";

/** What the next pass must look at. Any part of the engine may add to it, and the pass takes from it. */
export class PendingWork {
  readonly toJudge = new Set<Tracked>();
  /** The UIDs of the Machines whose open repair must be followed. */
  readonly toFollow = new Set<string>();
  readonly toDecide = new Set<Tracked>();
  readonly toPublish = new Set<Tracked>();
  /** Machines whose decision depends on others. */
  readonly waiting = new Set<Tracked>();
  /** The view or the policies have changed. */
  clusterDirty = true;
  outagesDirty = true;

  constructor(
    private readonly machines: ReadonlyMap<string, Tracked>,
    private readonly repairs: Repairs,
  ) {}

  /** Has a Machine judged again, and its repair followed. */
  touch(uid: string): void {
    const machine = this.machines.get(uid);
    if (machine !== undefined) this.toJudge.add(machine);
    else if (this.repairs.has(uid)) this.toFollow.add(uid);
  }

  touchAll(): void {
    for (const machine of this.machines.values()) this.toJudge.add(machine);
    for (const uid of this.repairs.keys()) this.toFollow.add(uid);
    this.clusterDirty = true;
  }

  reconsider(machine: Tracked): void {
    this.toDecide.add(machine);
    if (this.repairs.has(machine.uid)) this.toFollow.add(machine.uid);
  }

  reconsiderWaiting(): void {
    for (const machine of this.waiting) this.reconsider(machine);
  }

  forget(machine: Tracked): void {
    for (const set of [this.toJudge, this.toDecide, this.toPublish, this.waiting]) set.delete(machine);
  }
}
