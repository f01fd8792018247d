// Runs apart from the service, in or beside a management cluster, and serves every installation that guards there.
import pLimit from "p-limit";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError, messageOf } from "../../kube/errors.ts";
import { listAll, type RawObject } from "../../kube/list.ts";
import { preconditionsOf } from "../feed/object-cache.ts";
import { collectionPath, objectPath, type Resource, servedResources } from "../resource.ts";
import type { PauseTags, Standby } from "./contract.ts";
import { firedAnnotation, readLease, renewLease, serverTime } from "./leases.ts";
import { lifting, pauseTagsOf } from "./pause.ts";
import { WATCHDOG_LEASE } from "./rights.ts";

const LIFTING_AT_ONCE = 8;
const LONGEST_LISTING_GAP_MS = 60_000;
const SHORTEST_REPORT_SECONDS = 120;

export interface WatchdogOptions {
  client: KubeClient;
  kinds: readonly Standby[];
  /** How long a Lease may go without renewal. */
  afterMs: number;
  /** How long we must ourselves have seen it stand still, however old it says that it is. */
  confirmMs: number;
  signal: AbortSignal;
  /** Never runs backwards. */
  elapsedMs?: () => number;
}

export interface WatchdogPass {
  /** The Leases that pauses name. `waiting`: it looks silent, but that is still to be confirmed. */
  leases: { name: string; checks: number; state: "renewed" | "waiting" | "silent" }[];
  /** `namespace/name` of each check that runs again. */
  lifted: string[];
  problems: string[];
}

interface Tagged {
  standby: Standby;
  resource: Resource;
  metadata: RawObject["metadata"];
  tags: PauseTags;
}

/** Lifts each pause whose Lease has fallen silent. A pause that no Fleetmedic made is never touched. */
export class Watchdog {
  readonly #elapsedMs: () => number;
  /** By Lease, the version that we last read and since when it has stood. */
  readonly #seen = new Map<string, { version: string | null; since: number; stamped: boolean }>();
  #tagged: Tagged[] = [];
  #listedAt = -Infinity;

  constructor(private readonly options: WatchdogOptions) {
    this.#elapsedMs = options.elapsedMs ?? ((): number => performance.now());
  }

  /** Throws if the cluster cannot be read. Fleetmedic could not renew meanwhile either, so silence is then timed afresh. */
  async pass(): Promise<WatchdogPass> {
    try {
      return await this.#pass();
    } catch (error) {
      this.#seen.clear();
      throw error;
    }
  }

  async #pass(): Promise<WatchdogPass> {
    const gapMs = Math.min(this.options.afterMs / 4, LONGEST_LISTING_GAP_MS);
    const isListingDue = this.#elapsedMs() - this.#listedAt >= gapMs;
    if (isListingDue) await this.#list();
    let leases = await this.#readLeases();
    if (!isListingDue && leases.some(({ state }) => state === "silent")) {
      await this.#list();
      leases = await this.#readLeases();
    }
    const silent = new Set(leases.flatMap(({ name, state }) => (state === "silent" ? name : [])));
    // The report goes first, so that a crash cannot hide a firing. Pauses are lifted whether or not it gets through.
    const pass: WatchdogPass = { leases, lifted: [], problems: await this.#report(silent) };
    if (silent.size === 0) return pass;
    await pLimit(LIFTING_AT_ONCE).map(this.#tagged, (check) => this.#lift(check, silent, pass));
    this.#listedAt = -Infinity;
    return pass;
  }

  async #list(): Promise<void> {
    const { client, kinds, signal } = this.options;
    const tagged: Tagged[] = [];
    let isServed = false;
    for (const standby of kinds) {
      const resource = await servedVersion(client, standby, signal);
      if (resource === undefined) continue;
      isServed = true;
      const parse = (raw: RawObject): Tagged | undefined => {
        const tags = pauseTagsOf(raw, standby);
        const { name, namespace, uid, resourceVersion } = raw.metadata;
        const metadata = { name, namespace, uid, resourceVersion };
        return (tags.pausedFor ?? tags.taggedFor) === null ? undefined : { standby, resource, metadata, tags };
      };
      tagged.push(
        ...(await listAll(client, { path: collectionPath(resource, null), parse }, { signal })).items.values(),
      );
    }
    if (!isServed) throw new Error("it serves no MachineHealthChecks, so it is not a management cluster");
    [this.#tagged, this.#listedAt] = [tagged, this.#elapsedMs()];
  }

  async #readLeases(): Promise<WatchdogPass["leases"]> {
    const { client, afterMs, confirmMs, signal } = this.options;
    const counts = new Map<string, number>();
    for (const { tags } of this.#tagged) {
      for (const name of new Set([tags.pausedFor, tags.taggedFor]))
        if (name !== null) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    for (const name of this.#seen.keys()) if (!counts.has(name)) this.#seen.delete(name);
    return pLimit(LIFTING_AT_ONCE).map(counts, async ([name, checks]) => {
      // A Lease that is missing, as after a move, is as old as can be.
      const { version, ageMs } = (await readLease(client, name, signal)) ?? { version: null, ageMs: Infinity };
      const known = this.#seen.get(name);
      const seen = known?.version === version ? known : { version, since: this.#elapsedMs(), stamped: false };
      this.#seen.set(name, seen);
      const stillMs = this.#elapsedMs() - seen.since;
      const isOld = ageMs >= afterMs;
      const isSilent = stillMs >= afterMs || (isOld && stillMs >= confirmMs);
      return { name, checks, state: isSilent ? "silent" : isOld ? "waiting" : "renewed" } as const;
    });
  }

  async #report(silent: ReadonlySet<string>): Promise<string[]> {
    const { client, afterMs, signal } = this.options;
    const fresh = [...this.#seen].filter(([name, { stamped }]) => silent.has(name) && !stamped);
    const stamp = new Date(serverTime(client)).toISOString().replace(/\.\d+/, "");
    const annotations = Object.fromEntries(fresh.map(([name]) => [firedAnnotation(name), stamp]));
    const durationSeconds = Math.max(Math.ceil(afterMs / 1000), SHORTEST_REPORT_SECONDS);
    try {
      await renewLease(client, WATCHDOG_LEASE, { holder: WATCHDOG_LEASE, durationSeconds, annotations }, signal);
      for (const [, seen] of fresh) seen.stamped = true;
      return [];
    } catch (error) {
      return [`The watchdog cannot report in its Lease: ${messageOf(error)}`];
    }
  }

  async #lift({ standby, resource, metadata, tags }: Tagged, silent: Set<string>, pass: WatchdogPass): Promise<void> {
    const { client, signal } = this.options;
    const annotations = lifting(standby, tags, (lease) => silent.has(lease));
    if (annotations === null) return;
    const { namespace = "", name } = metadata;
    try {
      const body = { metadata: { ...preconditionsOf({ metadata }), annotations } };
      const query = { fieldManager: WATCHDOG_LEASE };
      await client.patch(objectPath(resource, namespace, name), "merge", body, { query, signal });
      if (standby.pauseAnnotation in annotations) pass.lifted.push(`${namespace}/${name}`);
    } catch (error) {
      if (!isKubeError(error, "notFound"))
        pass.problems.push(`The pause on ${namespace}/${name} cannot be lifted: ${messageOf(error)}`);
    }
  }
}

async function servedVersion(
  client: KubeClient,
  { checks }: Standby,
  signal: AbortSignal,
): Promise<Resource | undefined> {
  for (const resource of checks) {
    const served = await servedResources(client, resource.apiVersion, signal);
    if (served.some(({ plural }) => plural === resource.plural)) return resource;
  }
  return undefined;
}
