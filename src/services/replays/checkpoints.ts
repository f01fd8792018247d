import { setImmediate } from "node:timers/promises";
import type { Instant } from "../../core/model/basics.ts";
import type { ReplayFinding, ReplaySummary } from "../../core/replay/model.ts";
import type { Replay } from "../../core/replay/replay.ts";
import { aided, NOTHING_FOUND, tally } from "../../core/replay/summary.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import { spellsReallyRepaired } from "../../store/replay-history.ts";
import { type StoredReplay, saveCheckpoint } from "../../store/replays.ts";
import type { Backend } from "../context.ts";

const EVERY_MS = 1000;
const INCIDENTS_LISTED = 100;

/** The replay was cancelled or taken over. */
export class Stopped extends Error {
  override name = "Stopped";
}

/** Saves a running replay's progress and findings, one checkpoint at a time, while the replay goes on. */
export class Checkpoints {
  #summary: ReplaySummary;
  #changes = 0;
  #begunAt: Instant = -Infinity;
  #saving: Promise<void> = Promise.resolve();

  constructor(
    private readonly backend: Pick<Backend, "database" | "now">,
    private readonly stored: StoredReplay,
    clusters: number,
  ) {
    this.#summary = { ...NOTHING_FOUND, clusters };
  }

  /** Call it after each piece of work. Throws what the last checkpoint failed with. */
  async pass(replay: Replay, reachedAt: Instant, changes: number): Promise<void> {
    this.#changes += changes;
    if (this.backend.now() - this.#begunAt >= EVERY_MS) await this.#begin(replay, reachedAt);
    await setImmediate();
  }

  async finish(replay: Replay): Promise<void> {
    await this.#begin(replay, this.stored.request.toAt);
    await this.#saving;
  }

  /** Never throws. */
  settled(): Promise<void> {
    return this.#saving.catch(() => {});
  }

  async #begin(replay: Replay, reachedAt: Instant): Promise<void> {
    await this.#saving;
    this.#begunAt = this.backend.now();
    const { incidents } = replay;
    this.#summary = {
      ...this.#summary,
      incidentCount: incidents.length,
      incidents: incidents.slice(0, INCIDENTS_LISTED),
    };
    this.#saving = this.#save(replay.takeFindings(), reachedAt, this.#changes);
    void this.settled();
  }

  async #save(found: ReplayFinding[], reachedAt: Instant, changes: number): Promise<void> {
    const { database } = this.backend;
    const { fromAt, toAt } = this.stored.request;
    const findings = await withRealRepairs(database, found);
    this.#summary = { ...tally(this.#summary, findings), changes };
    const progress = Math.floor((1000 * (reachedAt - fromAt)) / (toAt - fromAt)) / 1000;
    const checkpoint = { progress, summary: this.#summary, findings };
    if (!(await inTransaction(database, (tx) => saveCheckpoint(tx, this.stored, checkpoint)))) throw new Stopped();
  }
}

async function withRealRepairs(db: Db, findings: ReplayFinding[]): Promise<ReplayFinding[]> {
  const repairs = findings.filter((finding) => finding.kind !== "GAP");
  const real = await spellsReallyRepaired(db, repairs);
  const gaps = findings.filter((finding) => finding.kind === "GAP");
  return [...gaps, ...repairs.map((repair, place) => (real.has(place) ? aided(repair) : repair))];
}
