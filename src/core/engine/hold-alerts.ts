import { ALERTS } from "../alerts/table.ts";
import { raise } from "../alerts/raise.ts";
import type { AlertRule, Braking } from "../brakes/brake.ts";
import type { ClusterContext, ClusterState } from "./state.ts";
import { remember, type Tracked } from "./tracked.ts";

type Cause = Pick<Braking, "message" | "endsWhen" | "alert"> & {
  code: Braking["code"] | "BLOCKED_BY_OWNER" | "STRAY_MARK";
};

/** Keeps a Machine's one alert in step with its holds: of those that alert soonest, the first that pages speaks for it, else the first. */
export function updateAlert(state: ClusterState, machine: Tracked, causes: Cause[]): void {
  const current = machine.memory.alert;
  let chosen: (AlertRule & { hold: Cause }) | undefined;
  for (const hold of causes) {
    if (hold.alert !== null && (chosen === undefined || outranks(hold.alert, chosen))) chosen = { hold, ...hold.alert };
  }
  if (chosen === undefined) return dropAlert(state, machine);
  const { hold, group, afterSeconds } = chosen;
  const key =
    group === null ? state.alertKey("machine", machine.uid, hold.code) : state.alertKey("held", hold.code, group);
  if (current?.key === key && current.raised) return;
  if (current?.key !== key) dropAlert(state, machine);
  const sinceAt = current?.key === key ? current.sinceAt : state.now;
  const dueAt = sinceAt + afterSeconds * 1000;
  remember(machine, "alert", { key, sinceAt, raised: state.now >= dueAt });
  if (state.now < dueAt) state.schedule.wake(machine.uid, dueAt);
  else if (addAlertHolder(state, key) === 1) announce(state, machine, hold, key, chosen);
}

function outranks(rule: AlertRule, other: AlertRule): boolean {
  if (rule.afterSeconds !== other.afterSeconds) return rule.afterSeconds < other.afterSeconds;
  return ALERTS[rule.name].severity === "CRITICAL" && ALERTS[other.name].severity !== "CRITICAL";
}

/** Returns how many Machines now keep the alert raised. */
export function addAlertHolder(state: ClusterState, key: string): number {
  const holders = (state.alertHolders.get(key) ?? 0) + 1;
  state.alertHolders.set(key, holders);
  return holders;
}

export function dropAlert(state: ClusterState, machine: Tracked): void {
  const { alert } = machine.memory;
  if (alert === undefined) return;
  remember(machine, "alert", undefined);
  if (!alert.raised) return;
  const holders = (state.alertHolders.get(alert.key) ?? 1) - 1;
  if (holders > 0) {
    state.alertHolders.set(alert.key, holders);
    return;
  }
  state.alertHolders.delete(alert.key);
  const { name } = machine.observation.machine;
  state.emit({
    type: "MACHINE_RELEASED",
    severity: "INFO",
    message: `The hold that was reported for ${name} no longer applies.`,
    machine: { uid: machine.uid, name },
    alert: { key: alert.key, status: "RESOLVED" },
  });
}

function announce(state: ClusterContext, machine: Tracked, hold: Cause, key: string, rule: AlertRule): void {
  const { name } = machine.observation.machine;
  const ending = hold.endsWhen.charAt(0).toLowerCase() + hold.endsWhen.slice(1);
  const { ownCheck } = machine.decision;
  const lead = ownCheck ? `${name} is left to its cluster. ${ownCheck.message}` : `${name} is not being repaired.`;
  const others = rule.group === null ? "" : " This alert also stands for other Machines held for the same cause.";
  state.emit({
    type: rule.type,
    ...raise(rule.name, key),
    message: `${lead} ${machine.verdict.message} ${hold.message} The hold ends when ${ending}${others}`,
    machine: { uid: machine.uid, name },
    remediationId: state.repairs.get(machine.uid)?.id ?? null,
    details: {
      code: hold.code,
      ...(rule.group !== null && { shared: true }),
      chain: [...(machine.memory.chain?.names ?? []), name],
    },
  });
}
