import type { FleetEvent } from "../model/event.ts";
import { type AlertName, ALERTS } from "./table.ts";

export type AlertFields = Pick<FleetEvent, "severity" | "alert">;

/** Spread this into the event that raises an alert. Raising another name under the same key replaces the first. */
export function raise(name: AlertName, key: string): AlertFields {
  return { severity: ALERTS[name].severity, alert: { key, status: "FIRING", name } };
}

/** Spread this into the event that ends an alert. */
export function resolve(key: string): AlertFields {
  return { severity: "INFO", alert: { key, status: "RESOLVED" } };
}
