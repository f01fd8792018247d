import type { Instant } from "../model/basics.ts";
import { type EventType, type FleetEvent, fleetEvent } from "../model/event.ts";
import { listed } from "../words.ts";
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

/** One policy's change of version in one cluster. */
export interface Move {
  name: string;
  from: number | null;
  to: number;
}

export function movesOf({ policies }: Rollout, { previousVersions }: Pick<Member, "previousVersions">): Move[] {
  return policies.flatMap(({ name, version, replaced }, index) =>
    replaced ? [] : [{ name, from: previousVersions[index] ?? null, to: version }],
  );
}

export interface Assignment {
  clusterId: number;
  name: string;
  version: number | null;
}

/** Whether the rollout's versions, and not its earlier ones, must be in force in a member's cluster. */
export function isMoved(rollout: Rollout, member: Member): boolean {
  return hasVersion(member) || (rollout.state === "COMPLETED" && member.state === "LEFT");
}

/** The versions that must be in force in a member's cluster. */
export function assignedVersions(rollout: Rollout, member: Member): Assignment[] {
  const { clusterId } = member;
  const moved = isMoved(rollout, member);
  return movesOf(rollout, member).map(({ name, from, to }) => ({ clusterId, name, version: moved ? to : from }));
}

export function announce(run: Run, type: EventType, what: string, more: Partial<FleetEvent> = {}): void {
  const { id, policies, state } = run.rollout;
  const [first] = policies;
  const message = `Rollout of ${listed(policies.map(({ name, version }) => `${name} version ${version}`))}: ${what}`;
  const names = policies.map(({ name }) => name);
  const details = { rolloutId: id, policy: first.name, version: first.version, policies: names, state };
  run.events.push(fleetEvent(run.now, { type, severity: "INFO", message, details, ...more }));
}

/** Sets the rollout's message, and tells the event log. */
export function report(run: Run, message: string, more?: Partial<FleetEvent>): void {
  run.rollout.message = message;
  announce(run, "ROLLOUT_PROGRESSED", message, more);
}

export const haltKey = ({ id }: Rollout): string => `rollout/${id}`;
