import type { MachineFacts } from "../model/facts.ts";
import type { HoldTarget } from "../model/rules.ts";
import { sentence } from "../words.ts";
import type { Brake, Braking, Situation } from "./brake.ts";

export function operatorHolds({
  rules,
  observation,
  now,
}: Pick<Situation, "rules" | "observation" | "now">): Braking[] {
  return rules.holds
    .filter(({ target, expiresAt }) => now < expiresAt && covers(target, observation.machine))
    .map(({ id, target, actor, reason, expiresAt }) => ({
      code: "HELD",
      subject: id,
      message: sentence(`${actor} holds this ${target.kind === "machine" ? "Machine" : target.kind}: ${reason}`),
      untilAt: expiresAt,
      endsWhen: "The hold expires or is lifted.",
      alert: null,
    }));
}

/** The rules of a cluster list only the holds that bear on it. */
function covers(target: HoldTarget, machine: MachineFacts): boolean {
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
