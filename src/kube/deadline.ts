/**
 * A timer that can be put off cheaply. After a long pause of the event loop, timers run before sockets are read, so it
 * waits for one round of reads before it blames the other side.
 */
export class Deadline {
  readonly #timer: NodeJS.Timeout;
  #due: NodeJS.Immediate | undefined;

  constructor(afterMs: number, onExpiry: () => void) {
    this.#timer = setTimeout(() => {
      this.#due = setImmediate(onExpiry);
    }, afterMs);
  }

  /** Starts it anew, also after it has expired, but not after `cancel`. */
  extend(): void {
    clearImmediate(this.#due);
    this.#timer.refresh();
  }

  cancel(): void {
    clearImmediate(this.#due);
    clearTimeout(this.#timer);
  }
}
