import { randomUUID } from "node:crypto";
import type { Instant } from "../../core/model/basics.ts";
import { listed } from "../../core/words.ts";
import type { Db } from "../../store/database.ts";
import {
  countHolds,
  coversAnyMachine,
  type HoldFilter,
  type HoldView,
  insertHold,
  type LiftableBy,
  markHoldLifted,
  type Placement,
  readHolds,
} from "../../store/operator-holds.ts";
import { createReader } from "../../store/reader.ts";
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
import { requireCluster } from "../clusters/require.ts";
import type { Backend } from "../context.ts";
import { refusal, RequestError } from "../errors.ts";
import { optionalText, requireText } from "../inputs.ts";
import { type Page, type PageArguments, readPage, timeKey } from "../paging.ts";
import { holdEvent, type HoldEventType, type HoldNames, nameTarget, periodText } from "./hold-events.ts";
import { type HoldInput, limitOperatorsHold, periodOf, placeOf } from "./hold-input.ts";
import { type HeldClusters, LIFTERS, mayLift, standingOn } from "./hold-rights.ts";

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

/** With what goes on in spite of it. */
export function placeHold(
  context: ChangeContext & Pick<Backend, "settings">,
  input: HoldInput,
): Promise<{ hold: HoldView; warnings: string[] }> {
  const { caller } = context;
  requireRole(caller, "OPERATOR");
  return change(context, "holdPlace", input, async (tx, effects) => {
    const createdAt = context.now();
    const place = await placeOf(tx, caller, input);
    const [id, reason, period] = [randomUUID(), requireText(input.reason, "reason"), periodOf(input, createdAt)];
    const { naming, standing: liftableBy } = await requireTarget(tx, caller, place);
    const silence = input.silence ?? false;
    const given = { id, ...place, ...period, actor: caller.name, reason, createdAt, silence, liftableBy };
    if (liftableBy === "OPERATOR") await limitOperatorsHold(tx, given, input, context.settings.operatorHoldHours);
    await insertHold(tx, given);
    const hold = await holdOf(tx, caller, id);
    // A hold on a misspelt zone or label would look placed and stop nothing.
    if (hold.target === "SELECTION" && !(await coversAnyMachine(tx, id))) {
      const field = (["selector", "zone"] as const).find((each) => place[each] !== null) ?? "clusterSelector";
      throw refusal("NOT_FOUND", field, `A hold on ${naming.words} would cover no Machine. Check its spelling.`);
    }
    const [type, verb] = hold.awaitsStart
      ? (["HOLD_SCHEDULED", "will hold"] as const)
      : (["HOLD_PLACED", "held"] as const);
    const message = `${caller.name} ${verb} repairs of ${naming.words} ${periodText(hold)}: ${reason}`;
    announce(effects, type, hold, naming, { message, reason, at: createdAt });
    const late = hold.active ? await readUnstoppableRepairs(tx, id) : [];
    const warnings =
      late.length === 0 ? [] : [`It is too late for ${listed(late, 10)}: an owner has begun the replacement.`];
    return { hold, warnings };
  });
}

export function liftHold(
  context: ChangeContext,
  input: ChangeOptions & { id: string; reason?: string | null },
): Promise<HoldView> {
  const { caller } = context;
  requireRole(caller, "OPERATOR");
  return change(context, "holdLift", input, async (tx, effects) => {
    const reason = optionalText(input.reason, "reason");
    const { actor, liftableBy, ...place } = await holdOf(tx, caller, input.id);
    const { naming, clusters } = await requireTarget(tx, caller, place);
    if (!mayLift(caller, liftableBy, clusters)) {
      throw new RequestError("FORBIDDEN", `${actor} placed this hold, and only ${LIFTERS[liftableBy]} may lift it.`);
    }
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

/** Checks that the caller operates all that the place covers. */
async function requireTarget(
  tx: Db,
  caller: Caller,
  place: Placement,
): Promise<{ naming: HoldNames; clusters: HeldClusters; standing: LiftableBy }> {
  const { clusterId, clusterSelector } = place;
  if (clusterId === null && clusterSelector === null) requireFleetRole(caller, "OPERATOR");
  const cluster = clusterId === null ? null : await requireCluster(tx, caller, "OPERATOR", clusterId, "id");
  const clusters = cluster ? { labels: cluster.labels } : { selector: clusterSelector };
  const standing = standingOn(caller, clusters);
  if (standing === null) {
    throw new RequestError(
      "FORBIDDEN",
      `The hold's selector could match clusters that ${caller.name} does not operate.`,
    );
  }
  return { naming: await nameTarget(tx, cluster, place), clusters, standing };
}

function announce(
  effects: Effects,
  type: HoldEventType,
  hold: HoldView,
  naming: HoldNames,
  { reason, ...words }: { message: string; reason: string | null; at: Instant },
): void {
  const event = holdEvent(type, hold, naming, words);
  effects.audit({ subject: naming.subject, clusterId: hold.clusterId, reason, details: event.details });
  effects.bump("rules");
  effects.emit(event);
}
