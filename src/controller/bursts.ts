/** A batch of this many clusters is part of a burst, which lasts until there has been none for a while. */
const BURST_CLUSTERS = 25;
const GAP_MS = 1000;
const LONGEST_CATCH_UP_MS = 15_000;

/** Tells when many clusters are changing at once. */
export class Bursts {
  private beganAt = 0;
  private endedAt = -Infinity;
  private underWay = 0;

  /**
   * Whether repairs should wait. When much changes at once, recording it comes first: people hear of it sooner, and
   * the brakes see the whole of it. A fleet that never calms down must still be repaired.
   */
  get isCatchingUp(): boolean {
    return this.isInBurst && performance.now() - this.beganAt < LONGEST_CATCH_UP_MS;
  }

  private get isInBurst(): boolean {
    return this.underWay > 0 || performance.now() - this.endedAt < GAP_MS;
  }

  /** Takes the size of a batch that begins. Returns what to call at its end. */
  note(clusters: number): () => void {
    if (clusters < BURST_CLUSTERS) return () => {};
    if (!this.isInBurst) this.beganAt = performance.now();
    this.underWay++;
    return () => {
      this.underWay--;
      this.endedAt = performance.now();
    };
  }
}
