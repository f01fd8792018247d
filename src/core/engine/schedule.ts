import type { Instant } from "../model/basics.ts";

interface Alarm {
  at: Instant;
  key: string;
}

/** The earliest alarm for each key, in a binary heap. A superseded alarm is dropped when it reaches the top. */
export class Schedule {
  readonly #heap: Alarm[] = [];
  readonly #current = new Map<string, Instant>();

  /** An earlier alarm stands: whoever it wakes sets the next one. */
  wake(key: string, at: Instant | null): void {
    if (at === null || at >= (this.#current.get(key) ?? Infinity)) return;
    this.#current.set(key, at);
    const heap = this.#heap;
    let index = heap.length;
    while (index > 0) {
      const parent = heap[(index - 1) >> 1];
      if (parent === undefined || parent.at <= at) break;
      heap[index] = parent;
      index = (index - 1) >> 1;
    }
    heap[index] = { at, key };
  }

  cancel(key: string): void {
    this.#current.delete(key);
  }

  nextAt(): Instant | null {
    return this.#top()?.at ?? null;
  }

  takeDue(now: Instant): string[] {
    const keys: string[] = [];
    for (let top = this.#top(); top !== undefined && top.at <= now; top = this.#top()) {
      keys.push(top.key);
      this.#current.delete(top.key);
    }
    return keys;
  }

  #top(): Alarm | undefined {
    let top = this.#heap[0];
    while (top !== undefined && this.#current.get(top.key) !== top.at) {
      this.#pop();
      top = this.#heap[0];
    }
    return top;
  }

  #pop(): void {
    const heap = this.#heap;
    const last = heap.pop();
    if (last === undefined || heap.length === 0) return;
    let index = 0;
    for (;;) {
      const left = 2 * index + 1;
      const smaller = (heap[left + 1]?.at ?? Infinity) < (heap[left]?.at ?? Infinity) ? left + 1 : left;
      const child = heap[smaller];
      if (child === undefined || child.at >= last.at) break;
      heap[index] = child;
      index = smaller;
    }
    heap[index] = last;
  }
}
