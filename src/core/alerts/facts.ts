import { type Labels, MANAGEMENT_LABEL } from "../model/basics.ts";
import type { EventType, FleetEvent, Severity } from "../model/event.ts";
import type { AlertName } from "./table.ts";

/** What an alert is about, as it was when it was raised. The event that resolves it carries the same. */
export interface AlertFacts {
  /** Absent for an event that nothing resolves. */
  name?: AlertName;
  type: EventType;
  severity: Severity;
  cluster?: { name: string; namespace: string; labels: Labels };
  registration?: string;
  machine?: string;
  node?: string;
  zone?: string;
  pool?: string;
  holdCode?: string;
}

/** What the event itself says. The log adds what is stored of its cluster and its Machine. */
export function factsOf({ type, severity, alert, machine, details }: FleetEvent): AlertFacts {
  const text = (key: string): string | undefined => (typeof details[key] === "string" ? details[key] : undefined);
  return {
    name: alert?.status === "FIRING" ? alert.name : undefined,
    type,
    severity,
    registration: text("registration"),
    machine: machine?.name,
    zone: text("zone"),
    pool: text("pool"),
    holdCode: text("code"),
  };
}

export function registrationOf({
  registration,
  cluster,
}: Pick<AlertFacts, "registration" | "cluster">): string | undefined {
  return cluster?.labels[MANAGEMENT_LABEL] ?? registration;
}
