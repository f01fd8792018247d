/** A set in order of insertion that marks its members with a bit. Filling and clearing a `Set` on every pass costs far more. */
export class WorkList<Item extends { listed: number }> {
  readonly #bit: number;
  #items: Item[] = [];

  constructor(position: number) {
    this.#bit = 1 << position;
  }

  /** It may count items that have been deleted. */
  get size(): number {
    return this.#items.length;
  }

  has(item: Item): boolean {
    return (item.listed & this.#bit) !== 0;
  }

  add(item: Item): void {
    if (this.has(item)) return;
    item.listed |= this.#bit;
    if (this.#items.length === 0) this.#items = [item];
    else this.#items.push(item);
  }

  delete(item: Item): void {
    item.listed &= ~this.#bit;
  }

  /** Empties the list. */
  take(): Item[] {
    const items = this.#items;
    this.#items = [];
    let kept = 0;
    for (const item of items) {
      if (!this.has(item)) continue;
      this.delete(item);
      items[kept++] = item;
    }
    if (kept < items.length) items.length = kept;
    return items;
  }
}
