import { coverageKindOf, isCovered } from "../coverage.ts";
import type { MachineRecord } from "../model/record.ts";
import { poolKey } from "./tracked.ts";

interface PoolCoverage {
  covered: number;
  unchecked: number;
  /** As of the last `takeLosses`, it had Machines and something checked each of them. */
  wasWhole: boolean;
}

/**
 * Counts the checked and unchecked Machines of each pool. A loss of coverage is kept by pool and not by Machine, so
 * that replacing the Machines does not hide it.
 */
export class CoverageTally {
  readonly #pools = new Map<string, PoolCoverage>();
  readonly #touched = new Set<string>();
  readonly #lost = new Set<string>();

  replace(before: MachineRecord | null, after: MachineRecord | null): void {
    const [was, is] = [before && coverageKindOf(before), after && coverageKindOf(after)];
    if (was === is && before?.observation.machine.pool === after?.observation.machine.pool) return;
    if (before !== null) this.#add(before, -1);
    if (after !== null) this.#add(after, 1);
    if (after !== null && is === "NONE" && was !== null && isCovered(was)) this.#lost.add(poolOfRecord(after));
  }

  uncheckedIn(pool: string): number {
    return this.#pools.get(pool)?.unchecked ?? 0;
  }

  isWhole(pool: string): boolean {
    return this.#pools.get(pool)?.wasWhole ?? false;
  }

  /** The pools that have lost coverage since the last call. */
  takeLosses(): string[] {
    for (const key of this.#touched) {
      const pool = this.#pools.get(key);
      if (pool === undefined) continue;
      if (pool.wasWhole && pool.unchecked > 0) this.#lost.add(key);
      pool.wasWhole = pool.unchecked === 0;
      if (pool.covered + pool.unchecked === 0) this.#pools.delete(key);
    }
    const lost = [...this.#lost];
    this.#touched.clear();
    this.#lost.clear();
    return lost;
  }

  #add(record: MachineRecord, sign: 1 | -1): void {
    const kind = coverageKindOf(record);
    if (kind === "EXEMPT") return;
    const key = poolOfRecord(record);
    const pool = this.#pools.get(key) ?? { covered: 0, unchecked: 0, wasWhole: false };
    pool[kind === "NONE" ? "unchecked" : "covered"] += sign;
    this.#pools.set(key, pool);
    this.#touched.add(key);
  }
}

function poolOfRecord({ observation: { machine } }: MachineRecord): string {
  return poolKey(machine.pool, machine.standIn);
}
