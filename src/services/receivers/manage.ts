import { randomUUID } from "node:crypto";
import type { Backend } from "../context.ts";
import { formatSelector } from "../../core/selector.ts";
import type { Db } from "../../store/database.ts";
import { readLogBounds } from "../../store/event-reads.ts";
import { removeRecord } from "../../store/manifest-records.ts";
import { createReader } from "../../store/reader.ts";
import { countDeliveries, requeue } from "../../store/receivers/deliveries.ts";
import {
  insertReceiver,
  listReceivers,
  lockReceiver,
  type Receiver,
  type ReceiverFilter,
  type ReceiverKind,
  type ReceiverSettings,
  removeReceiver,
  updateReceiver,
} from "../../store/receivers/receivers.ts";
import type { Scope } from "../../store/scope.ts";
import type { Filter } from "../../store/sql.ts";
import {
  type ChangeContext,
  type Caller,
  type CredentialsContext,
  requireFleetRole,
  requireRole,
  scopeOf,
} from "../caller.ts";
import { type ChangeOptions, change, type Effects } from "../change.ts";
import type { Cipher } from "../cipher.ts";
import { Refusal, refusal, type UserError } from "../errors.ts";
import { nameErrors, requireText, requireVersion } from "../inputs.ts";
import { confines } from "../scope.ts";
import { addsTeamReceivers, reachesReceiver, requireManagement, teamFilter, teamProblems } from "./access.ts";
import type { SentEvent } from "./formats/message.ts";
import { findReceiver } from "./read.ts";
import { routeFiringAlerts } from "./route.ts";
import { FORMATS, send } from "./send.ts";
import { newSigningSecret, openTarget, sealTarget, type ReceiverTarget, targetProblems } from "./target.ts";

type Edit = Filter<{ url: string; authorization: string; filter: Filter<ReceiverFilter>; paused: boolean }>;

interface Saved {
  receiver: Receiver;
  /** Set when one was generated. It is never shown again. */
  signingSecret: string | null;
}

export function filterOf(given: Edit["filter"]): ReceiverFilter {
  return {
    types: given?.types ?? null,
    severities: given?.severities ?? null,
    clusterSelector: given?.clusterSelector ?? null,
  };
}

/** Each one is work for every event. */
const MAX_PER_TEAM = 20;

function check(
  { caller, settings }: Pick<CredentialsContext, "caller" | "settings">,
  { name, teamOwned, filter }: Pick<Receiver, "name" | "teamOwned" | "filter">,
  target: ReceiverTarget,
): void {
  const invalid = (field: string, message: string): UserError => ({ code: "INVALID", field, message });
  const problems = [
    ...nameErrors(name, "name"),
    ...targetProblems(target),
    ...(teamOwned ? teamProblems(caller, settings.teamReceiverHosts, target.url, filter) : []),
    ...(["types", "severities"] as const)
      .filter((term) => filter[term]?.length === 0)
      .map((term) =>
        invalid(`filter.${term}`, `An empty list of ${term} matches nothing. Leave it out, or name some.`),
      ),
  ];
  if (problems.length > 0) throw new Refusal(problems);
}

function noSuchReceiver(name: string): Refusal {
  return refusal("NOT_FOUND", "name", `There is no receiver named ${name}.`);
}

async function lockNamed(tx: Db, caller: Caller, name: string): Promise<Receiver> {
  const receiver = await lockReceiver(tx, { name: requireText(name, "name") });
  if (!receiver || !reachesReceiver(caller, "VIEWER", receiver)) throw noSuchReceiver(name);
  return receiver;
}

/** To test a receiver or send to it again takes less than to change it. */
function requireOperation(caller: Caller, receiver: Receiver): void {
  if (!reachesReceiver(caller, "OPERATOR", receiver)) requireFleetRole(caller, "OPERATOR");
}

export async function requireRoomForTeam(tx: Db, caller: Caller, { clusterSelector }: ReceiverFilter): Promise<void> {
  const granted = scopeOf(caller, "OPERATOR");
  const scope: Scope = granted.kind === "fleet" ? { kind: "selected", selectors: [clusterSelector ?? {}] } : granted;
  const own = (await listReceivers(createReader(tx))).filter(
    ({ teamOwned, filter }) => teamOwned && confines(scope, filter.clusterSelector ?? {}),
  );
  if (own.length >= MAX_PER_TEAM)
    throw refusal("REFUSED", "name", `A team may have ${MAX_PER_TEAM} receivers. Delete one first.`);
}

function announce(effects: Effects, { name, kind, origin, paused, filter }: Receiver, more = {}): void {
  const clusterSelector = filter.clusterSelector && formatSelector(filter.clusterSelector);
  effects.audit({
    subject: `receiver/${name}`,
    details: { kind, origin, paused, ...filter, clusterSelector, ...more },
  });
  effects.wake("workers");
}

export async function addReceiver(
  tx: Db,
  caller: Caller,
  effects: Effects,
  given: ReceiverSettings & Pick<Receiver, "name" | "kind" | "teamOwned">,
): Promise<Receiver> {
  if (given.teamOwned) await requireRoomForTeam(tx, caller, given.filter);
  const start = { createdAt: effects.now(), routedThrough: (await readLogBounds(tx)).head };
  if (!(await insertReceiver(tx, { id: randomUUID(), ...given, ...start }))) {
    throw refusal("ALREADY_EXISTS", "name", `There is a receiver named ${given.name} already.`);
  }
  const receiver = await lockNamed(tx, caller, given.name);
  await routeFiringAlerts(tx, receiver, effects.now());
  announce(effects, receiver);
  return receiver;
}

/** `old` must be locked. */
export async function replaceReceiver(
  tx: Db,
  caller: Caller,
  effects: Effects,
  old: Receiver,
  settings: ReceiverSettings,
  audited = {},
): Promise<Receiver> {
  await updateReceiver(tx, old.id, settings);
  const receiver = await lockNamed(tx, caller, old.name);
  announce(effects, receiver, audited);
  return receiver;
}

export async function dropReceiver(tx: Db, effects: Effects, receiver: Receiver): Promise<void> {
  await removeReceiver(tx, receiver.id);
  await removeRecord(tx, "Receiver", receiver.name);
  announce(effects, receiver);
}

export async function createReceiver(
  context: CredentialsContext,
  input: Edit & { name: string; kind: ReceiverKind; url: string },
): Promise<Saved> {
  const { caller } = context;
  const teamOwned = addsTeamReceivers(caller, context.settings);
  const { name, kind, url } = input;
  const signingSecret = FORMATS[kind].signed ? newSigningSecret() : null;
  const target = { url, authorization: input.authorization || null, signingSecret };
  const filter = teamOwned ? teamFilter(caller, filterOf(input.filter)) : filterOf(input.filter);
  check(context, { name, teamOwned, filter }, target);
  return change(context, "receiverCreate", {}, async (tx, effects) => {
    const settings = {
      ...sealTarget(context.cipher, target),
      declaredTarget: null,
      filter,
      paused: input.paused ?? false,
    };
    return { receiver: await addReceiver(tx, caller, effects, { name, kind, teamOwned, ...settings }), signingSecret };
  });
}

/** Credentials do not follow a receiver to another host unless they are given again. */
function editTarget(old: ReceiverTarget, { url, authorization }: Edit, signingSecret: string | null): ReceiverTarget {
  const moved = url != null && URL.canParse(url) && new URL(url).origin !== new URL(old.url).origin;
  const kept = moved ? null : old.authorization;
  return {
    url: url ?? old.url,
    authorization: (authorization ?? kept) || null,
    signingSecret: signingSecret ?? old.signingSecret,
  };
}

export async function editReceiver(
  context: CredentialsContext,
  input: Edit & { name: string; expectedVersion?: number | null; rotateSigningSecret?: boolean | null },
): Promise<Saved> {
  const { caller } = context;
  requireRole(caller, "OPERATOR");
  return change(context, "receiverUpdate", {}, async (tx, effects) => {
    const old = await lockNamed(tx, caller, input.name);
    requireManagement(caller, old);
    requireVersion(`Receiver ${old.name}`, old.version, input.expectedVersion);
    if (input.rotateSigningSecret && !FORMATS[old.kind].signed) {
      throw refusal("INVALID", "rotateSigningSecret", "Only a webhook has a signing secret.");
    }
    const stored = storedTarget(context.cipher, old, input);
    const needsSecret = input.rotateSigningSecret || (FORMATS[old.kind].signed && stored.signingSecret === null);
    const signingSecret = needsSecret ? newSigningSecret() : null;
    const target = editTarget(stored, input, signingSecret);
    const given = input.filter ? filterOf(input.filter) : old.filter;
    const filter = old.teamOwned ? teamFilter(caller, given, old.filter.clusterSelector) : given;
    check(context, { ...old, filter }, target);
    const declaredTarget =
      target.url === stored.url && target.authorization === stored.authorization ? old.declaredTarget : null;
    const settings = {
      ...sealTarget(context.cipher, target),
      declaredTarget,
      filter,
      paused: input.paused ?? old.paused,
    };
    const receiver = await replaceReceiver(tx, caller, effects, old, settings, {
      rotatedSigningSecret: signingSecret !== null,
    });
    return { receiver, signingSecret };
  });
}

/** A target whose key is lost can still be replaced whole. */
function storedTarget(cipher: Cipher, receiver: Receiver, { url }: Edit): ReceiverTarget {
  try {
    return openTarget(cipher, receiver);
  } catch {
    if (url) return { url, authorization: null, signingSecret: null };
    throw refusal("WRONG_STATE", "url", "The receiver's stored address cannot be decrypted. Give its url again.");
  }
}

export async function deleteReceiver(
  context: ChangeContext,
  input: { name: string } & ChangeOptions,
): Promise<{ deletedName: string }> {
  requireRole(context.caller, "OPERATOR");
  return change(context, "receiverDelete", input, async (tx, effects) => {
    const receiver = await lockNamed(tx, context.caller, input.name);
    requireManagement(context.caller, receiver);
    await dropReceiver(tx, effects, receiver);
    return { deletedName: receiver.name };
  });
}

export async function redeliver(
  context: ChangeContext,
  name: string,
  ids: number[] | null,
): Promise<{ queuedCount: number }> {
  requireRole(context.caller, "OPERATOR");
  return change(context, "receiverRedeliver", {}, async (tx, effects) => {
    const receiver = await lockNamed(tx, context.caller, name);
    requireOperation(context.caller, receiver);
    if (ids && (await countDeliveries(createReader(tx), { receiverId: receiver.id, ids })) < new Set(ids).size) {
      throw refusal("NOT_FOUND", "deliveryIds", `Not all of these are deliveries to ${receiver.name}.`);
    }
    const queuedCount = await requeue(tx, receiver.id, ids, context.now());
    announce(effects, receiver, { queuedCount });
    return { queuedCount };
  });
}

/** Goes out at once, past the queue and even while paused, so that the caller learns the answer. */
export async function testReceiver(
  context: CredentialsContext & Pick<Backend, "serviceUrl">,
  name: string,
): Promise<{ delivered: boolean; problem: string | null }> {
  requireRole(context.caller, "OPERATOR");
  const receiver = await findReceiver(context, { name });
  if (!receiver) throw noSuchReceiver(name);
  requireOperation(context.caller, receiver);
  await change(context, "receiverTest", {}, async (_, effects) => effects.audit({ subject: `receiver/${name}` }));
  const message = `A test of the receiver ${name}, sent by ${context.caller.name}.`;
  const aboutNothing = {
    id: 0,
    cluster: null,
    machine: null,
    remediationId: null,
    alert: null,
    facts: null,
    details: {},
  };
  const event: SentEvent = { type: "TEST", severity: "INFO", message, occurredAt: context.now(), ...aboutNothing };
  const outcome = await send(context, receiver, [{ id: randomUUID(), event, raisedBy: null }]);
  return outcome.kind === "accepted"
    ? { delivered: true, problem: null }
    : { delivered: false, problem: outcome.problem };
}
