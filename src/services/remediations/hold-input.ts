import { isBeingRemoved } from "../../core/cancellation.ts";
import { equal } from "../../core/equal.ts";
import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { counted } from "../../core/words.ts";
import type { Db } from "../../store/database.ts";
import { readMachineGroups } from "../../store/fleet-reads.ts";
import type { MachineKey } from "../../store/machine-reads.ts";
import { type NewHold, type Placement, readHolds, WHOLE_FLEET } from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
import { FLEET } from "../../store/scope.ts";
import type { Filter } from "../../store/sql.ts";
import type { Caller } from "../caller.ts";
import type { ChangeOptions } from "../change.ts";
import { requireActive, requireCluster } from "../clusters/require.ts";
import { refusal } from "../errors.ts";
import { requireText } from "../inputs.ts";
import { requireMachine } from "../machines/require.ts";

export type HoldInput = ChangeOptions & { reason: string } & Filter<{
    fleet: boolean;
    clusterId: number;
    clusterSelector: LabelSelector;
    machine: MachineKey;
    pool: string;
    zone: string;
    selector: LabelSelector;
    startsAt: Instant;
    durationSeconds: number;
    expiresAt: Instant;
    silence: boolean;
  }>;

type Period = Pick<NewHold, "startsAt" | "expiresAt">;

const HOUR_MS = 3600 * 1000;
const YEAR_MS = 366 * 24 * HOUR_MS;
/** A start that has just passed, by the time that it took to type or by the caller's clock, means now. */
const LATE_START_MS = HOUR_MS;

export async function placeOf(tx: Db, caller: Caller, input: HoldInput): Promise<Placement> {
  const { fleet, machine, clusterId = null, pool = null } = input;
  const [clusterSelector, selector] = [selectorIn(input, "clusterSelector"), selectorIn(input, "selector")];
  const zone = typeof input.zone === "string" ? requireText(input.zone, "zone", 253) : null;
  const named = [fleet, machine, clusterId, clusterSelector].filter(Boolean).length;
  const narrowed = zone !== null || selector !== null;
  if (named > 1 || (named === 0 && !narrowed)) {
    throw refusal("INVALID", null, "Give exactly one of fleet, clusterId, clusterSelector and machineId.");
  }
  if (pool !== null && clusterId === null) throw refusal("INVALID", "pool", "A pool needs its clusterId.");
  if (machine) {
    if (narrowed) throw refusal("INVALID", "machineId", "A hold on one Machine takes no zone and no selector.");
    const { name, observation } = await requireMachine(tx, caller, "OPERATOR", machine);
    if (isBeingRemoved(observation.machine))
      throw refusal("WRONG_STATE", "machineId", `Machine ${name} is already being deleted, which no hold can stop.`);
    return { ...WHOLE_FLEET, clusterId: machine.clusterId, machineUid: machine.uid };
  }
  if (clusterId !== null)
    requireActive(await requireCluster(tx, caller, "OPERATOR", clusterId, "clusterId"), "clusterId");
  if (clusterId !== null && pool !== null) await requirePool(tx, clusterId, pool);
  return { clusterId, clusterSelector, pool, zone, selector, machineUid: null };
}

/** An empty one is most likely a variable that came out blank, and would hold everything. */
function selectorIn(input: HoldInput, field: "clusterSelector" | "selector"): LabelSelector | null {
  const selector = input[field] ?? null;
  if (selector === null || formatSelector(selector) !== "") return selector;
  throw refusal("INVALID", field, `The ${field} is empty. Fill it in, or leave it out.`);
}

/** A hold on a misspelt pool would look placed and stop nothing. */
async function requirePool(tx: Db, clusterId: number, pool: string): Promise<void> {
  const groups = await readMachineGroups(createReader(tx), FLEET, [clusterId], "pool");
  const pools = groups.flatMap(({ name }) => name ?? []);
  if (pools.includes(pool)) return;
  throw refusal(
    "NOT_FOUND",
    "pool",
    `The cluster has no pool ${pool}. It has: ${pools.slice(0, 20).join(", ") || "none"}.`,
  );
}

function endField({ expiresAt = null }: HoldInput): string {
  return expiresAt === null ? "durationSeconds" : "expiresAt";
}

export function periodOf(input: HoldInput, now: Instant): Period {
  const { durationSeconds = null, expiresAt = null } = input;
  if ((durationSeconds === null) === (expiresAt === null)) {
    throw refusal("INVALID", "durationSeconds", "Give exactly one of durationSeconds and expiresAt: every hold ends.");
  }
  const start = input.startsAt ?? now;
  if (start < now - LATE_START_MS) throw refusal("INVALID", "startsAt", "A hold cannot start in the past.");
  const end = expiresAt ?? start + (durationSeconds ?? 0) * 1000;
  if (end <= now || end > now + YEAR_MS) {
    throw refusal("INVALID", endField(input), "A hold must end in the future, within a year.");
  }
  if (end <= start) throw refusal("INVALID", endField(input), "A hold must end after it starts.");
  return { startsAt: Math.max(start, now), expiresAt: end };
}

/** Holds on the same thing that follow on each other count as one, or a year could be booked a week at a time. */
export async function limitOperatorsHold(tx: Db, hold: NewHold, input: HoldInput, longestHours: number): Promise<void> {
  const fields = Object.keys(WHOLE_FLEET) as (keyof Placement)[];
  const others = (await readHolds(createReader(tx), FLEET, { clusterId: hold.clusterId })).filter(
    (other) => other.liftableBy === "OPERATOR" && fields.every((field) => equal(other[field], hold[field])),
  );
  let { startsAt, expiresAt } = hold;
  for (const other of others.toSorted((a, b) => a.startsAt - b.startsAt)) {
    if (other.startsAt <= expiresAt + HOUR_MS && other.startsAt > hold.createdAt)
      expiresAt = Math.max(expiresAt, other.expiresAt);
  }
  for (const other of others.toSorted((a, b) => b.expiresAt - a.expiresAt)) {
    if (other.expiresAt >= startsAt - HOUR_MS) startsAt = Math.max(hold.createdAt, Math.min(startsAt, other.startsAt));
  }
  if (expiresAt - startsAt <= longestHours * HOUR_MS) return;
  const joined = expiresAt - startsAt > hold.expiresAt - hold.startsAt ? ", with the holds that it adjoins" : "";
  const limit = `An operator's hold may last ${counted(longestHours, "hour")} at most${joined}.`;
  throw refusal("REFUSED", endField(input), `${limit} Shorten it, or ask an admin to place it.`);
}
