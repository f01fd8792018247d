import type { Instant } from "../model/basics.ts";
import type { AlertReport, SignalState } from "../model/signal.ts";

// Alertmanager retries and its replicas overlap, so reports come twice and out of order. Where two disagree, the one
// that spares the Machine wins.

/** Alertmanager repeats an alert after 4 h by default, at the next of its checks, which are 5 minutes apart. */
export const DEFAULT_EXPIRY_SECONDS = 4.5 * 3600;

/** Twice as long as Alertmanager by default keeps trying one delivery. */
export const REORDER_WINDOW_MS = 600_000;

export interface Receipt {
  now: Instant;
  /** When what is reported now lapses, unless it is repeated. */
  expiresAt: Instant;
  sendsResolved: boolean;
}

/** Returns `known` itself for a report that a later one has overtaken. */
export function applyReport(known: SignalState | null, report: AlertReport, receipt: Receipt): SignalState {
  return report.firing ? applyFiring(known, report, receipt) : applyResolved(known, report, receipt.now);
}

export function isFiring({ resolvedAt, expiresAt }: SignalState, now: Instant): boolean {
  return resolvedAt === null && now < expiresAt;
}

function applyFiring(known: SignalState | null, report: AlertReport, receipt: Receipt): SignalState {
  const { now } = receipt;
  const { startsAt } = report;
  const latest = {
    reportedAt: now,
    expiresAt: Math.min(receipt.expiresAt, report.endsAt ?? Infinity),
    resolvedAt: null,
    confirmedAt: receipt.sendsResolved ? null : now,
  };
  if (known === null || (startsAt > known.startsAt && startsAt >= (known.endsAt ?? 0))) {
    return { startsAt, endsAt: known?.endsAt ?? null, receivedAt: now, sinceAt: now, ...latest };
  }
  if (known.resolvedAt !== null && now < known.resolvedAt + REORDER_WINDOW_MS) return known;
  const unbroken = isFiring(known, now) && startsAt <= known.startsAt;
  // After that it may be real, since Alertmanager resolves an alert when it loses Prometheus and then fires it again.
  // But no end would follow a straggler, so only a repeat makes it grounds for a repair.
  const confirmedAt = known.resolvedAt ?? latest.confirmedAt;
  const times = { startsAt: Math.max(startsAt, known.startsAt), sinceAt: unbroken ? known.sinceAt : now };
  return { ...known, ...latest, ...times, confirmedAt };
}

function applyResolved(known: SignalState | null, report: AlertReport, now: Instant): SignalState {
  const { startsAt } = report;
  const endsAt = Math.max(report.endsAt ?? now, startsAt);
  const ended = { reportedAt: now, expiresAt: now, resolvedAt: now, confirmedAt: null };
  if (known === null) return { startsAt, endsAt, receivedAt: now, sinceAt: now, ...ended };
  const isOfEarlierFiring = startsAt < known.startsAt && endsAt <= known.startsAt;
  if (isOfEarlierFiring) return known;
  const times = { startsAt: Math.max(startsAt, known.startsAt), endsAt: Math.max(endsAt, known.endsAt ?? 0) };
  return { ...known, ...ended, ...times };
}
