import { randomUUID } from "node:crypto";
import { isBeingRemoved } from "../../core/cancellation.ts";
import type { Instant } from "../../core/model/basics.ts";
import { listed, timeText } from "../../core/words.ts";
import type { Db } from "../../store/database.ts";
import { readMachineGroups } from "../../store/fleet-reads.ts";
import type { MachineKey } from "../../store/machine-reads.ts";
import {
  countHolds,
  type HoldFilter,
  type HoldView,
  insertHold,
  markHoldLifted,
  readHolds,
} from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
import { FLEET } from "../../store/scope.ts";
import type { Filter } from "../../store/sql.ts";
import { readUnstoppableRepairs } from "../../store/unstoppable-repairs.ts";
import {
  type Caller,
  type ChangeContext,
  type ReadContext,
  readerOf,
  requireFleetRole,
  requireRole,
  scopeOf,
} from "../caller.ts";
import { type ChangeOptions, change, type Effects } from "../change.ts";
import { requireCluster, requireActive } from "../clusters/require.ts";
import { refusal } from "../errors.ts";
import { optionalText, requireText } from "../inputs.ts";
import { requireMachine } from "../machines/require.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";
import { holdEvent, type HoldNames, nameTarget, type Placement } from "./hold-events.ts";

export type HoldInput = ChangeOptions & { reason: string } & Filter<{
    fleet: boolean;
    clusterId: number;
    pool: string;
    machine: MachineKey;
    durationSeconds: number;
    expiresAt: Instant;
  }>;

const MAX_HOLD_MS = 366 * 24 * 3600 * 1000;

export function pageHolds(context: ReadContext, filter: HoldFilter, page: PageArguments): Promise<Page<HoldView>> {
  const scope = requireRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage(page, {
    key: timeKey,
    keyOf: ({ createdAt, id }) => [createdAt, id],
    read: (before, limit) => readHolds(read, scope, filter, { before, limit }),
    count: () => countHolds(read, scope, filter),
  });
}

export async function findHold(context: ReadContext, id: string): Promise<HoldView | null> {
  return (await pageHolds(context, { id, includeEnded: true }, {})).nodes[0] ?? null;
}

export function placeHold(context: ChangeContext, input: HoldInput): Promise<HoldView> {
  const { caller } = context;
  requireRole(caller, "OPERATOR");
  return change(context, "holdPlace", input, async (tx, effects) => {
    const createdAt = context.now();
    const place = await placeOf(tx, caller, input);
    const [id, reason, expiresAt] = [randomUUID(), requireText(input.reason, "reason"), expiryOf(input, createdAt)];
    const naming = await requireTarget(tx, caller, place);
    await insertHold(tx, { id, ...place, actor: caller.name, reason, createdAt, expiresAt });
    const hold = await holdOf(tx, caller, id);
    const until = timeText(expiresAt - (expiresAt % 1000));
    const message = `${caller.name} held repairs of ${naming.words} until ${until}: ${reason}`;
    announce(effects, "HOLD_PLACED", hold, naming, { message, reason, at: createdAt });
    return hold;
  });
}

/** What goes on in spite of a hold that has just been placed. */
export async function holdWarnings(db: Db, hold: HoldView): Promise<string[]> {
  const names = await readUnstoppableRepairs(db, hold);
  return names.length === 0 ? [] : [`It is too late for ${listed(names, 10)}: an owner has begun the replacement.`];
}

export function liftHold(
  context: ChangeContext,
  input: ChangeOptions & { id: string; reason?: string | null },
): Promise<HoldView> {
  const { caller } = context;
  requireRole(caller, "OPERATOR");
  return change(context, "holdLift", input, async (tx, effects) => {
    const reason = optionalText(input.reason, "reason");
    const naming = await requireTarget(tx, caller, await holdOf(tx, caller, input.id));
    if (!(await markHoldLifted(tx, input.id, caller.name)))
      throw refusal("WRONG_STATE", "id", "The hold has ended already.");
    const hold = await holdOf(tx, caller, input.id);
    const message = `${caller.name} lifted the hold on ${naming.words}${reason ? `: ${reason}` : "."}`;
    announce(effects, "HOLD_LIFTED", hold, naming, { message, reason, at: context.now() });
    return hold;
  });
}

async function holdOf(tx: Db, caller: Caller, id: string): Promise<HoldView> {
  const [hold] = await readHolds(createReader(tx), scopeOf(caller, "VIEWER"), { id, includeEnded: true });
  if (!hold) throw refusal("NOT_FOUND", "id", "There is no such hold.");
  return hold;
}

async function placeOf(tx: Db, caller: Caller, input: HoldInput): Promise<Placement> {
  const { fleet, machine, clusterId = null, pool = null } = input;
  if ([fleet, machine, clusterId].filter(Boolean).length !== 1) {
    throw refusal("INVALID", null, "Give exactly one of fleet, clusterId and machineId.");
  }
  if (pool !== null && clusterId === null) throw refusal("INVALID", "pool", "A pool needs its clusterId.");
  if (machine) {
    const { name, observation } = await requireMachine(tx, caller, "OPERATOR", machine);
    if (isBeingRemoved(observation.machine))
      throw refusal("WRONG_STATE", "machineId", `Machine ${name} is already being deleted, which no hold can stop.`);
    return { clusterId: machine.clusterId, pool: null, machineUid: machine.uid };
  }
  if (clusterId !== null)
    requireActive(await requireCluster(tx, caller, "OPERATOR", clusterId, "clusterId"), "clusterId");
  if (clusterId !== null && pool !== null) await requirePool(tx, clusterId, pool);
  return { clusterId, pool, machineUid: null };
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

function expiryOf({ durationSeconds = null, expiresAt = null }: HoldInput, now: Instant): Instant {
  if ((durationSeconds === null) === (expiresAt === null)) {
    throw refusal("INVALID", "durationSeconds", "Give exactly one of durationSeconds and expiresAt: every hold ends.");
  }
  const expiry = expiresAt ?? now + (durationSeconds ?? 0) * 1000;
  if (expiry > now && expiry <= now + MAX_HOLD_MS) return expiry;
  throw refusal(
    "INVALID",
    expiresAt === null ? "durationSeconds" : "expiresAt",
    "A hold must end in the future, within a year.",
  );
}

/** Checks that the caller operates all that the place covers. */
async function requireTarget(tx: Db, caller: Caller, place: Placement): Promise<HoldNames> {
  const { clusterId } = place;
  if (clusterId === null) requireFleetRole(caller, "OPERATOR");
  const cluster = clusterId === null ? null : await requireCluster(tx, caller, "OPERATOR", clusterId, "id");
  return nameTarget(tx, cluster, place);
}

function announce(
  effects: Effects,
  type: "HOLD_PLACED" | "HOLD_LIFTED",
  hold: HoldView,
  naming: HoldNames,
  { reason, ...words }: { message: string; reason: string | null; at: Instant },
): void {
  const event = holdEvent(type, hold, naming, words);
  effects.audit({ subject: naming.subject, clusterId: hold.clusterId, reason, details: event.details });
  effects.bump("rules");
  effects.emit(event);
}
