import { FLAP_MS, LONGEST_REPEAT_WINDOW_SECONDS } from "../faults/failures.ts";
import type { Instant } from "../model/basics.ts";
import { type Fault, faultKey } from "../model/fault.ts";
import type { NodeFacts, NodeView } from "../model/facts.ts";

const NONE: readonly Fault[] = [];

/** One cluster's open faults, and the recent ones that bear on whether a host is a repeat offender. */
export class FaultLedger {
  /** The Machines that are gone, whose faults last until their repairs close. */
  readonly departed = new Set<string>();
  readonly #open = new Map<string, Fault[]>();
  /** Only faults that were condemned. The host that changed last comes last. */
  readonly #byHost = new Map<string, Fault[]>();
  readonly #nodesByUuid = new Map<string, NodeFacts[]>();

  /** Oldest first. */
  openOn(machineUid: string): readonly Fault[] {
    return this.#open.get(machineUid) ?? NONE;
  }

  ofHost(host: string): readonly Fault[] {
    return this.#byHost.get(host) ?? NONE;
  }

  put(fault: Fault): void {
    const open = replacing(this.openOn(fault.machineUid), fault).filter(({ endedAt }) => endedAt === null);
    if (open.length > 0) this.#open.set(fault.machineUid, open);
    else this.#open.delete(fault.machineUid);
    if (!fault.condemned) return;
    const known = replacing(this.ofHost(fault.host), { ...fault, labels: undefined });
    this.#byHost.delete(fault.host);
    this.#byHost.set(
      fault.host,
      known.filter((each) => matters(each, fault.startedAt)),
    );
    for (const [host, faults] of this.#byHost) {
      if (faults.some((each) => matters(each, fault.startedAt))) break;
      this.#byHost.delete(host);
    }
  }

  /** Keeps the Nodes by system UUID, which shows those that are clones. */
  replaceNode(before: NodeView | undefined, after: NodeView | undefined): void {
    if (before?.kind === "present" && before.facts.systemUuid !== undefined) {
      const rest = this.nodesLike(before.facts);
      if (rest.length > 0) this.#nodesByUuid.set(before.facts.systemUuid, rest);
      else this.#nodesByUuid.delete(before.facts.systemUuid);
    }
    if (after?.kind === "present" && after.facts.systemUuid !== undefined)
      this.#nodesByUuid.set(after.facts.systemUuid, [
        after.facts,
        ...this.nodesLike(after.facts).slice(0, MOST_CLONES),
      ]);
  }

  /** Some of the other Nodes with the same system UUID, those that changed last first. */
  nodesLike({ uid, systemUuid }: NodeFacts): NodeFacts[] {
    return this.#nodesByUuid.get(systemUuid ?? "")?.filter((other) => other.uid !== uid) ?? [];
  }
}

/** A few prove a UUID to be cloned, and all would make each change to one cost as much as there are clones. */
const MOST_CLONES = 16;

function replacing(faults: readonly Fault[], fault: Fault): Fault[] {
  const key = faultKey(fault);
  const place = faults.findIndex((each) => faultKey(each) === key);
  return place < 0 ? [...faults, fault] : faults.with(place, fault);
}

function matters({ endedAt, failure }: Fault, now: Instant): boolean {
  return endedAt === null || now - endedAt < (failure ? LONGEST_REPEAT_WINDOW_SECONDS * 1000 : FLAP_MS);
}
