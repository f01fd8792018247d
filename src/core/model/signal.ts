import type { Instant, Labels } from "./basics.ts";

// A signal is an alert that someone else's monitoring has sent us. Times are on our clock unless they say otherwise.

/** One alert as one delivery gives it. */
export interface AlertReport {
  name: string;
  labels: Labels;
  summary: string;
  firing: boolean;
  /** On the sender's clock, so these two only put its reports in order. */
  startsAt: Instant;
  endsAt: Instant | null;
}

/** What the reports of one alert add up to. */
export interface SignalState {
  /** On the sender's clock: the latest start and end that it has reported. */
  startsAt: Instant;
  endsAt: Instant | null;
  /** The first report with this start. */
  receivedAt: Instant;
  /** Since when it has been firing without a break. Rules are timed from here. */
  sinceAt: Instant;
  reportedAt: Instant;
  expiresAt: Instant;
  resolvedAt: Instant | null;
  /** Set where we would not hear of its end: it is known to have fired only until this time. */
  confirmedAt: Instant | null;
}

/** A signal as its cluster's engine needs it. */
export interface Signal extends SignalState, Pick<AlertReport, "name" | "labels" | "summary"> {
  id: string;
  /** Null if it matches no Node. */
  machineUid: string | null;
  /** It began while an earlier Node had the same name. */
  predatesNode: boolean;
  /** Until then it may still rest on an earlier Node's metrics. */
  notBeforeAt: Instant | null;
}

/** A signal among its Node's facts. A plain repeat changes nothing here. */
export interface NodeAlert extends Pick<AlertReport, "name" | "labels" | "summary"> {
  sinceAt: Instant;
  /** No rule fires on it before this. */
  notBeforeAt?: Instant;
  /** As in `SignalState`, but null once that is too long ago to act on. */
  confirmedAt?: Instant | null;
  /** Why no rule counts it. */
  ignored?: "expired" | "predatesNode";
}
