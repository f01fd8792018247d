import { trippedHold } from "../budget/holds.ts";
import type { Braking, Situation } from "./brake.ts";

/** What is already known of the budgets. A Machine that passes must still claim from them. */
export function budget({ rules, budgetHolds }: Pick<Situation, "rules" | "budgetHolds">): Braking[] | null {
  if (rules.trippedBudgets.length === 0 && budgetHolds.length === 0) return null;
  const tripped = rules.trippedBudgets.map(trippedHold);
  const answered = budgetHolds.filter((hold) => !tripped.some(({ message }) => message === hold.message));
  return [...tripped, ...answered].map((hold) => ({ ...hold, alert: null }));
}
