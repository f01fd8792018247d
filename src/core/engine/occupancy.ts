import { equal } from "../equal.ts";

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

  set(uid: string, groups: string[]): void {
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
    const members = this.#members.size === 0 ? undefined : this.#members.get(group);
    return members === undefined
      ? 0
      : members.size - except.filter((uid) => uid !== undefined && members.has(uid)).length;
  }
}
