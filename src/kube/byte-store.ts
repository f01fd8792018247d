/** Fits a watch event with a Node in it. */
const SMALLEST = 64 * 1024;
/** Fits a small cluster's list of Nodes. */
const LARGEST_SPARE = 2 * 1024 * 1024;
const MAX_SPARES = 4;

const spares: Buffer[] = [];

/**
 * Gathers the pieces of one message. Its memory is borrowed only until `take`, since a buffer for each connection would
 * cost a fleet too much memory, and a new one for each message too much collecting.
 */
export class ByteStore {
  #buffer: Buffer | null = null;
  #size = 0;

  get size(): number {
    return this.#size;
  }

  append(piece: Buffer): void {
    const size = this.#size + piece.length;
    this.#buffer ??= spares.pop() ?? Buffer.allocUnsafeSlow(SMALLEST);
    if (size > this.#buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(size, 2 * this.#buffer.length));
      this.#buffer.copy(larger, 0, 0, this.#size);
      this.#buffer = larger;
    }
    this.#buffer.set(piece, this.#size);
    this.#size = size;
  }

  /** Empties the store. `read` must not keep the bytes. */
  take<T>(read: (bytes: Buffer) => T): T {
    const [buffer, size] = [this.#buffer, this.#size];
    this.#buffer = null;
    this.#size = 0;
    if (!buffer) return read(Buffer.alloc(0));
    try {
      return read(buffer.subarray(0, size));
    } finally {
      if (buffer.length <= LARGEST_SPARE && spares.length < MAX_SPARES) spares.push(buffer);
    }
  }
}
