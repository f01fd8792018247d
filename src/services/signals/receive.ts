import { createHash, randomUUID } from "node:crypto";
import { groupBy } from "../../core/lists.ts";
import type { Instant, Labels } from "../../core/model/basics.ts";
import { applyReport, isFiring, type Receipt } from "../../core/signals/reports.ts";
import { bindToMachine } from "../../core/signals/subject.ts";
import { readAlerts } from "../../manifests/alertmanager.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import {
  countByMachine,
  countSignalsOf,
  doubtUnreported,
  findSignals,
  nextSignalRevision,
  type SignalRecord,
  saveSignals,
} from "../../store/signals/records.ts";
import { type ReadContext, requireSignalScope } from "../caller.ts";
import { RequestError } from "../errors.ts";
import { readDeliveryOptions } from "./options.ts";
import { type AddressedReport, addressReports } from "./subjects.ts";

export const MAX_SIGNALS_OF_SENDER = 50_000;
export const MAX_SIGNALS_ON_NODE = 50;

export interface DeliveryResult {
  /** How many alerts were recorded, and how many of those match no Node. */
  recorded: number;
  unmatched: number;
  /** For each alert that was not recorded, why. */
  problems: string[];
}

type Origin = Pick<SignalRecord, "sender" | "groupHash">;

/** Records one delivery of Alertmanager's webhook. Any process may: each cluster's owner reads it from Postgres. */
export async function receiveAlerts(context: ReadContext, query: unknown, body: unknown): Promise<DeliveryResult> {
  const { caller, database } = context;
  const scope = requireSignalScope(caller);
  const options = readDeliveryOptions(query);
  const delivery = readAlerts(body);
  if ("error" in delivery) throw new RequestError("BAD_USER_INPUT", delivery.error);
  const reports = await addressReports(database, scope, delivery.reports, options);
  const origin = { sender: caller.name, groupHash: hashOf(delivery.groupKey) };
  return inTransaction(database, async (tx) => {
    const revision = await nextSignalRevision(tx);
    const now = context.now();
    // Once a named token has run out, its sender cannot tell us that an alert has ended. An issuer's is renewed.
    const tokenEndsAt = caller.tokenId === null ? null : caller.expiresAt;
    const expiresAt = Math.min(now + options.expireAfterSeconds * 1000, tokenEndsAt ?? Infinity);
    const receipt = { now, expiresAt, sendsResolved: options.sendResolved };
    const stored = await findSignals(
      tx,
      reports.map(({ report }) => fingerprintOf(report.labels)),
    );
    const { kept, refused } = await withinLimits(tx, merge(stored, reports, origin, receipt), stored, origin, now);
    await saveSignals(tx, kept, revision);
    const incomplete = delivery.truncated || delivery.problems.length > 0;
    if (incomplete) await doubtUnreported(tx, origin, revision, now);
    const unmatched = kept.filter((signal) => signal.problem !== null && isFiring(signal, now)).length;
    return { recorded: reports.length - refused.length, unmatched, problems: [...delivery.problems, ...refused] };
  });
}

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 22);
}

function fingerprintOf(labels: Labels): string {
  return hashOf(JSON.stringify(Object.entries(labels).toSorted(([a], [b]) => (a < b ? -1 : 1))));
}

/** The records that these reports change or add. */
function merge(stored: SignalRecord[], reports: AddressedReport[], origin: Origin, receipt: Receipt): SignalRecord[] {
  const byFingerprint = groupBy(stored, ({ fingerprint }) => fingerprint);
  const changed = new Map<string, SignalRecord>();
  for (const addressed of reports) {
    const { report, clusterId, clusterName } = addressed;
    const fingerprint = fingerprintOf(report.labels);
    const alike = (byFingerprint.get(fingerprint) ?? []).map((each) => changed.get(each.id) ?? each);
    const isFromHere = (each: SignalRecord): boolean =>
      each.sender === origin.sender && each.clusterName === clusterName;
    // Within a cluster it is one alert whoever sends it, as replicas with tokens of their own do.
    const known = alike.find((each) => each.clusterId === clusterId && (clusterId !== null || isFromHere(each)));
    // The same name has come to mean another cluster, or none. Its end would never reach the earlier record.
    for (const each of alike.filter((other) => other !== known && isFromHere(other) && isFiring(other, receipt.now))) {
      changed.set(each.id, { ...each, expiresAt: receipt.now });
    }
    const next = recordAfter(known, addressed, { ...origin, fingerprint }, receipt);
    if (next !== known) changed.set(next.id, next);
    if (known === undefined) byFingerprint.set(fingerprint, [...alike, next]);
  }
  return [...changed.values()];
}

function recordAfter(
  known: SignalRecord | undefined,
  { report, holders, problem, ...names }: AddressedReport,
  identity: Origin & Pick<SignalRecord, "fingerprint">,
  receipt: Receipt,
): SignalRecord {
  const state = applyReport(known ?? null, report, receipt);
  if (known !== undefined && state === known) return known;
  // By the earlier of two clocks, so that a fast one cannot make an old Node's alert pass for its successor's.
  const beganAt = Math.min(state.startsAt, state.receivedAt);
  const binding = problem === null ? bindToMachine(holders, beganAt) : { machineUid: null, problem, notBeforeAt: null };
  // A summary often quotes a value that changes with each repeat, which would fill the Node's history.
  const summary = known?.sinceAt === state.sinceAt ? known.summary : report.summary;
  const { name, labels } = report;
  return { ...state, id: known?.id ?? randomUUID(), name, labels, summary, ...names, ...identity, ...binding };
}

/** A report on a signal that is stored already is never refused. */
async function withinLimits(
  tx: Db,
  records: SignalRecord[],
  stored: SignalRecord[],
  { sender }: Origin,
  now: Instant,
): Promise<{ kept: SignalRecord[]; refused: string[] }> {
  const storedIds = new Set(stored.map(({ id }) => id));
  const added = records.filter(({ id }) => !storedIds.has(id));
  if (added.length === 0) return { kept: records, refused: [] };
  let total = await countSignalsOf(tx, sender);
  const onNodes = await countByMachine(tx, [...new Set(added.flatMap(({ clusterId }) => clusterId ?? []))], now);
  const refused = new Map<string, string>();
  for (const { id, name, clusterId, machineUid, nodeName, resolvedAt } of added) {
    const key = `${clusterId}/${machineUid}`;
    const onNode = machineUid === null || resolvedAt !== null ? 0 : (onNodes.get(key) ?? 0) + 1;
    if (onNode > MAX_SIGNALS_ON_NODE) {
      refused.set(id, `${name}: the Node ${nodeName} has ${MAX_SIGNALS_ON_NODE} alerts already, which is the limit.`);
    } else if (++total > MAX_SIGNALS_OF_SENDER) {
      refused.set(
        id,
        `${name}: ${sender} has sent ${MAX_SIGNALS_OF_SENDER} different alerts in a day, which is the limit.`,
      );
    } else if (onNode > 0) {
      onNodes.set(key, onNode);
    }
  }
  return { kept: records.filter(({ id }) => !refused.has(id)), refused: [...refused.values()] };
}
