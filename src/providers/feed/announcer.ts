import { equal } from "../../core/equal.ts";
import type { Discovery } from "../contract.ts";

/** Long enough to gather a burst of new clusters into one report. */
const GATHER_MS = 20;

/** Reports a registration's clusters and classes, once for each burst of changes that makes a difference. */
export class Announcer {
  readonly #look: () => Discovery | null;
  readonly #listener: (discovery: Discovery) => void;
  #told: Discovery | null = null;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** `look` gives null while there is nothing to say yet. */
  constructor(look: () => Discovery | null, listener: (discovery: Discovery) => void) {
    this.#look = look;
    this.#listener = listener;
  }

  soon(): void {
    if (!this.#stopped) this.#timer ??= setTimeout(() => this.now(), GATHER_MS);
  }

  now(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const discovery = this.#stopped ? null : this.#look();
    if (!discovery || equal(discovery, this.#told)) return;
    this.#told = discovery;
    this.#listener(discovery);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
