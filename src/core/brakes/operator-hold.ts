import type { Instant } from "../model/basics.ts";
import type { MachineFacts } from "../model/facts.ts";
import type { OperatorHold } from "../model/rules.ts";
import { formatSelector, matchesSelector } from "../selector.ts";
import { sentence } from "../words.ts";
import type { Brake, Braking, Situation } from "./brake.ts";

export function operatorHolds({
  rules,
  observation,
  zone,
  now,
}: Pick<Situation, "rules" | "observation" | "zone" | "now">): Braking[] {
  return rules.holds
    .filter((hold) => isInForce(hold, now) && covers(hold, observation.machine, zone))
    .map((hold) => ({
      code: "HELD",
      subject: hold.id,
      message: sentence(`${hold.actor} holds ${extentOf(hold)}: ${hold.reason}`),
      untilAt: hold.expiresAt,
      endsWhen: "The hold expires or is lifted.",
      alert: null,
    }));
}

export function isInForce({ startsAt = 0, expiresAt }: OperatorHold, now: Instant): boolean {
  return startsAt <= now && now < expiresAt;
}

/** It names no other cluster, since whoever may see the Machine may read this. */
function extentOf({ target, zone, selector }: OperatorHold): string {
  if (selector !== undefined) return `the Machines with ${formatSelector(selector)}`;
  if (zone !== undefined) return `the zone ${zone}`;
  if (target.kind === "fleet" && target.clusterSelector) return "this cluster";
  return `this ${target.kind === "machine" ? "Machine" : target.kind}`;
}

/** The rules of a cluster list only the holds that bear on it. */
function covers({ target, ...narrowing }: OperatorHold, machine: MachineFacts, zone: string | null): boolean {
  if ((narrowing.zone ?? zone) !== zone || !matchesSelector(narrowing.selector, machine.labels)) return false;
  if (target.kind === "pool") return target.pool === machine.pool;
  return target.kind !== "machine" || target.machineUid === machine.uid || target.machineName === machine.name;
}

export const operatorHoldsBrake: Brake<"HELD"> = {
  asked: ["start", "write"],
  codes: { HELD: { override: "fleetAdmin", withdrawsMark: true, queues: false, lasts: "passing", preview: "delayed" } },
  check: operatorHolds,
};

/** Operator holds are overridden by id, so that one which is placed later still holds. */
export const isOverriddenById = (codeOrKey: string): boolean => codeOrKey.split("/", 1)[0] === "HELD";
