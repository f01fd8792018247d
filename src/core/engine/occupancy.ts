import { equal } from "../equal.ts";
import type { Repairs } from "./open-repairs.ts";
import { isHandedOverByOthers, poolKey, poolOf, type Tracked } from "./tracked.ts";

export const CONTROL_PLANE_GROUP = "controlPlane";
export const PROBE_GROUP = "probe";

/** Those of a pool's slots that are taken by replacements of its own controller's making. */
export function controllersGroup(pool: string): string {
  return `controller/${pool}`;
}

/** Which Machines take a place in each group whose repairs are limited: a pool, the control plane, or an outage. */
export class Occupancy {
  /** The groups in which a waiting Machine may now get another answer. The reader clears it. */
  readonly changed = new Set<string>();
  readonly #members = new Map<string, Set<string>>();
  readonly #groups = new Map<string, string[]>();
  readonly #claims = new Map<string, { probe: boolean }>();
  readonly #controlPlane = new Set<Tracked>();
  /** Machines that hold a slot while their claim is with the budgets. */
  readonly claims: ReadonlyMap<string, { probe: boolean }> = this.#claims;
  /** The members of the control plane and of etcd. */
  readonly controlPlane: ReadonlySet<Tracked> = this.#controlPlane;

  constructor(
    private readonly machines: ReadonlyMap<string, Tracked>,
    private readonly repairs: Repairs,
  ) {}

  /** Null gives the claim's slot back. */
  setClaim(uid: string, claim: { probe: boolean } | null): void {
    if (claim === null) this.#claims.delete(uid);
    else this.#claims.set(uid, claim);
    this.update(uid);
  }

  /** Call it whenever the Machine is judged, since any change in a member bears on the repair of the others. */
  setInControlPlane(machine: Tracked, member: boolean): void {
    if (member || this.#controlPlane.delete(machine)) this.changed.add(CONTROL_PLANE_GROUP);
    if (member) this.#controlPlane.add(machine);
  }

  /** Works out afresh which limited groups a Machine, its claim or its repair takes a place in. */
  update(uid: string): void {
    const repair = this.repairs.get(uid);
    const machine = this.machines.get(uid);
    const claim = this.claims.get(uid);
    const occupiesSlot = machine?.observation.machine.occupiesSlot === true;
    const groups: string[] = [];
    if (repair !== undefined && repair.startedAt !== null) {
      const { replacementReady, standIn = false, controlPlane, probe } = repair.memory ?? {};
      if (!replacementReady || occupiesSlot) groups.push(poolKey(repair.pool, standIn));
      if (controlPlane) groups.push(CONTROL_PLANE_GROUP);
      if (probe && !replacementReady) groups.push(PROBE_GROUP);
    } else if (machine !== undefined && (claim !== undefined || this.#isRepairedByOthers(machine))) {
      groups.push(poolOf(machine));
      if (occupiesSlot && claim === undefined) groups.push(controllersGroup(poolOf(machine)));
      if (this.controlPlane.has(machine)) groups.push(CONTROL_PLANE_GROUP);
      if (claim?.probe) groups.push(PROBE_GROUP);
    }
    this.#set(uid, groups);
  }

  /** The replacement in a repair of ours is counted through that repair. */
  #isRepairedByOthers(machine: Tracked): boolean {
    const busy = isHandedOverByOthers(machine) || machine.observation.machine.occupiesSlot === true;
    return busy && !this.repairs.predecessors.has(machine.uid);
  }

  #set(uid: string, groups: string[]): void {
    const before = this.#groups.get(uid);
    if (before === undefined ? groups.length === 0 : equal(before, groups)) return;
    for (const group of before ?? []) {
      const members = this.#members.get(group);
      members?.delete(uid);
      if (members?.size === 0) this.#members.delete(group);
      this.changed.add(group);
    }
    for (const group of groups) {
      this.#members.set(group, (this.#members.get(group) ?? new Set<string>()).add(uid));
      this.changed.add(group);
    }
    if (groups.length === 0) this.#groups.delete(uid);
    else this.#groups.set(uid, groups);
  }

  has(group: string, uid: string | undefined): boolean {
    return uid !== undefined && (this.#members.get(group)?.has(uid) ?? false);
  }

  count(group: string, except: (string | undefined)[]): number {
    const members = this.#members.get(group);
    return members === undefined ? 0 : members.size - except.filter((uid) => this.has(group, uid)).length;
  }
}
