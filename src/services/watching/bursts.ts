/** A batch of this many clusters is part of a burst, which lasts until there has been none for a while. */
const BURST_CLUSTERS = 25;
const GAP_MS = 1000;

/** Tells when many clusters are changing at once. */
export class Bursts {
  private beganAt = 0;
  private endedAt = -Infinity;
  private underWay = 0;

  /** Null outside a burst. */
  get ageMs(): number | null {
    const now = performance.now();
    return this.underWay > 0 || now - this.endedAt < GAP_MS ? now - this.beganAt : null;
  }

  /** Takes the size of a batch that begins. Returns what to call at its end. */
  note(clusters: number): () => void {
    if (clusters < BURST_CLUSTERS) return () => {};
    if (this.ageMs === null) this.beganAt = performance.now();
    this.underWay++;
    return () => {
      this.underWay--;
      this.endedAt = performance.now();
    };
  }
}
