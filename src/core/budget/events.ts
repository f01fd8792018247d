import { raise } from "../alerts/raise.ts";
import type { Instant } from "../model/basics.ts";
import type { BudgetAccount, Traits } from "../model/budget.ts";
import { type FleetEvent, fleetEvent } from "../model/event.ts";
import { counted } from "../words.ts";
import { budgetLimit, budgetWindowMs } from "./limit.ts";

/** A trait is worth naming once this part of the Machines has it. */
const SHARED_FRACTION = 0.8;

const TRAITS: [field: string, label: string, valuesOf: (traits: Traits) => (string | null)[]][] = [
  ["condition", "the condition", (traits) => traits.conditions],
  ["zone", "the zone", (traits) => [traits.zone]],
  ["kubernetesVersion", "Kubernetes", (traits) => [traits.kubernetesVersion]],
  ["osImage", "the OS image", (traits) => [traits.osImage]],
  ["policyVersion", "the policy", (traits) => [traits.policyVersion]],
];

export function budgetAlertKey(name: string): string {
  return `budget/${name}`;
}

export function tripEvent(
  account: BudgetAccount,
  machines: { clusterId: number; traits: Traits }[],
  now: Instant,
): FleetEvent {
  const limit = budgetLimit(account.spec, account.machineCount);
  const windowSeconds = budgetWindowMs(account.spec) / 1000;
  const clusters = new Set(machines.map(({ clusterId }) => clusterId)).size;
  const shared = TRAITS.flatMap(([field, label, valuesOf]) => {
    const [value, count] = commonest(machines.flatMap(({ traits }) => [...new Set(valuesOf(traits))]));
    return count >= machines.length * SHARED_FRACTION ? [{ field, value, text: `${label} ${value} (${count})` }] : [];
  });
  const inCommon =
    shared.length === 0 ? "have nothing in common" : `share ${shared.map(({ text }) => text).join(", ")}`;
  return fleetEvent(now, {
    type: "BUDGET_TRIPPED",
    ...raise("BudgetTripped", budgetAlertKey(account.name)),
    message:
      `The budget ${account.name} (${counted(limit, "repair")} in ${windowSeconds} s) has run out, and holds further repairs. ` +
      `The ${counted(machines.length, "Machine")} in ${counted(clusters, "cluster")} ${inCommon}. ` +
      "Look for a common cause, then reset the budget.",
    details: {
      budget: account.name,
      limit,
      windowSeconds,
      machines: machines.length,
      clusters,
      shared: Object.fromEntries(shared.map(({ field, value }) => [field, value])),
    },
  });
}

export function releaseEvent(name: string, message: string, now: Instant): FleetEvent {
  const alert = { key: budgetAlertKey(name), status: "RESOLVED" } as const;
  return fleetEvent(now, { type: "BUDGET_RELEASED", severity: "INFO", message, alert, details: { budget: name } });
}

function commonest(values: (string | null)[]): [value: string, count: number] {
  const counts = new Map<string, number>();
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best), ["", 0]);
}
