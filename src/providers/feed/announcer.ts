import { equal } from "../../core/equal.ts";
import type { Discovery } from "../contract.ts";

/** Long enough to gather a burst of new clusters into one report. */
const GATHER_MS = 20;

/** Reports a registration's clusters and classes, once for each burst of changes that makes a difference. */
export class Announcer {
  #reported: Discovery | null = null;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** `discover` gives null while there is nothing to say yet. */
  constructor(
    private readonly discover: () => Discovery | null,
    private readonly listener: (discovery: Discovery) => void,
  ) {}

  soon(): void {
    if (!this.#stopped) this.#timer ??= setTimeout(() => this.now(), GATHER_MS);
  }

  now(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const discovery = this.#stopped ? null : this.discover();
    if (!discovery || equal(discovery, this.#reported)) return;
    this.#reported = discovery;
    this.listener(discovery);
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
