import { createHash } from "node:crypto";

/** Seeded chance, so that every run of the demo has the same week behind it. */
export class SeededRandom {
  #rolls = 0;

  constructor(private readonly seed: string) {}

  between(low: number, high: number): number {
    const roll =
      createHash("sha256")
        .update(`${this.seed}/${this.#rolls++}`)
        .digest()
        .readUInt32BE() /
      2 ** 32;
    return low + roll * (high - low);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  /** Mostly near the geometric mean, with a long tail towards `high`, as the lengths of real faults are. */
  skewed(low: number, high: number): number {
    return low * (high / low) ** ((this.between(0, 1) + this.between(0, 1)) / 2);
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(this.between(0, items.length))];
    if (item === undefined) throw new Error("there is nothing to pick from");
    return item;
  }
}
