import type { Instant } from "../model/basics.ts";
import { type EventType, type FleetEvent, fleetEvent } from "../model/event.ts";
import type { Member, MemberState, Rollout, RolloutRecords, Run } from "./model.ts";

export function beginRun({ rollout, members }: RolloutRecords, now: Instant): Run {
  return { rollout: { ...rollout }, members: members.map((member) => ({ ...member })), now, events: [] };
}

export function hasVersion({ state }: Member): boolean {
  return state === "ACTIVATING" || state === "ACTIVE";
}

export function isLeftBehind({ state }: Member): boolean {
  return state === "SKIPPED" || state === "BLOCKED";
}

export function isReverting({ state }: Member): boolean {
  return state === "REVERTING";
}

export function membersOf(members: readonly Member[], wave: number, ...states: MemberState[]): Member[] {
  return members.filter((member) => member.wave === wave && states.includes(member.state));
}

/** The version that must be in force in a member's cluster. */
export function assignedVersion(rollout: Rollout, member: Member): number | null {
  const followsPolicy = rollout.state === "COMPLETED" && member.state === "LEFT";
  return hasVersion(member) || followsPolicy ? rollout.version : member.previousVersion;
}

export function announce(run: Run, type: EventType, what: string, more: Partial<FleetEvent> = {}): void {
  const { id, policyName, version, state } = run.rollout;
  const message = `Rollout of ${policyName} version ${version}: ${what}`;
  const details = { rolloutId: id, policy: policyName, version, state };
  run.events.push(fleetEvent(run.now, { type, severity: "INFO", message, details, ...more }));
}

/** Sets the rollout's message, and tells the event log. */
export function report(run: Run, message: string, more?: Partial<FleetEvent>): void {
  run.rollout.message = message;
  announce(run, "ROLLOUT_PROGRESSED", message, more);
}

export function haltAlert({ id }: Rollout, status: "FIRING" | "RESOLVED"): FleetEvent["alert"] {
  return { key: `rollout/${id}`, status };
}
