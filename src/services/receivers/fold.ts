// Alerts that fire together often have one cause that no cluster can see, such as a dead controller or a partition.
// A receiver gets the first as it is, and one more that stands for all the others.
import { registrationOf } from "../../core/alerts/facts.ts";
import { type AlertName, ALERTS, type AlertTraits } from "../../core/alerts/table.ts";
import type { LoggedEvent } from "../../store/event-reads.ts";
import { FOLDED_KEY_PREFIX, type OpenAlert, type OpenAlerts } from "../../store/receivers/alerts.ts";
import type { Notification } from "../../store/receivers/deliveries.ts";

const ROWS: Partial<Record<string, AlertTraits>> = ALERTS;
const LIST = 'This alert stands for all but the first, and "fleetmedic get attention" lists each.';

function foldingOf({ alert, facts }: LoggedEvent): AlertTraits["folds"] {
  return alert?.status === "FIRING" && facts?.name ? ROWS[facts.name]?.folds : undefined;
}

/** The names of those among these alerts that may fold into others. */
export function foldingNames(events: readonly LoggedEvent[]): AlertName[] {
  return [...new Set(events.flatMap((event) => (foldingOf(event) && event.facts?.name) ?? []))];
}

function isAlike(earlier: LoggedEvent, event: LoggedEvent): boolean {
  const folds = foldingOf(event);
  if (!folds || !earlier.facts || !event.facts || earlier.facts.name !== event.facts.name) return false;
  if (event.occurredAt - earlier.occurredAt > folds.withinSeconds * 1000) return false;
  return folds.across === "fleet" || registrationOf(earlier.facts) === registrationOf(event.facts);
}

export class Folder {
  /** For each alert that is folded, the key of the one that stands for it. */
  readonly #foldedInto = new Map<string, string>();

  constructor(private readonly open: OpenAlerts) {
    for (const [key, { standsFor = [] }] of open) for (const each of standsFor) this.#foldedInto.set(each, key);
  }

  /** Takes out an alert that has ended or turned into another. The last to go resolves the one that stood for it. */
  leave(event: LoggedEvent, own: string): Notification[] {
    const key = this.#foldedInto.get(own);
    const folded = key === undefined ? undefined : this.open.get(key);
    if (key === undefined || folded === undefined) return [];
    if (foldingOf(event) && event.facts?.name === folded.facts?.name) return [];
    this.#foldedInto.delete(own);
    folded.standsFor = folded.standsFor?.filter((each) => each !== own);
    if (folded.standsFor?.length) return [];
    this.open.delete(key);
    return [{ event: { ...event, alert: { key, status: "RESOLVED" } }, raisedBy: folded }];
  }

  /** What to send in place of an alert that the receiver wants. Null: send it as it is. */
  join(event: LoggedEvent, own: string): Notification[] | null {
    const folds = foldingOf(event);
    if (!folds || this.open.get(own)?.facts?.name === event.facts?.name) return null;
    if (this.#foldedInto.has(own)) return [];
    const alike = [...this.open].filter(([, earlier]) => isAlike(earlier, event));
    if (alike.length === 0) return null;
    const [key = `${FOLDED_KEY_PREFIX}${event.id}-${event.occurredAt}`, folded]: [string?, OpenAlert?] =
      alike.find(([, { standsFor }]) => standsFor) ?? [];
    this.#foldedInto.set(own, key);
    if (folded) {
      folded.standsFor?.push(own);
      return [];
    }
    const message = `${folds.summary} ${LIST} ${event.message}`;
    const told: LoggedEvent = { ...event, message, alert: { key, status: "FIRING" } };
    this.open.set(key, { ...told, standsFor: [own] });
    return [{ event: told, raisedBy: null }];
  }
}
