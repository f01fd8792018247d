import { trippedHold } from "../budget/holds.ts";
import type { Hold } from "../model/verdict.ts";
import type { Brake, Braking, Situation } from "./brake.ts";

/** What is already known of the budgets. A Machine that passes must still claim from them. */
export function budget({ rules, budgetHolds }: Pick<Situation, "rules" | "budgetHolds">): Braking[] | null {
  if (rules.trippedBudgets.length === 0 && budgetHolds.length === 0) return null;
  const tripped = rules.trippedBudgets.map(trippedHold);
  const answered = budgetHolds.filter((hold) => !tripped.some(({ message }) => message === hold.message));
  return [...tripped, ...answered].map((hold) => ({ ...hold, alert: null }));
}

export const budgetBrake: Brake<"BUDGET"> = {
  asked: ["start"],
  codes: {
    BUDGET: { override: "fleetAdmin", withdrawsMark: false, queues: true, lasts: "passing", preview: "delayed" },
  },
  check: budget,
};

export const isBudgetHold = ({ code }: Hold): boolean => code === "BUDGET";

/** Only a claim shows whether a budget has run out, so this override is kept as the bare code until one is made. */
export const ANY_BUDGET = "BUDGET";
