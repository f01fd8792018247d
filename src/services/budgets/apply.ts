import { releaseEvent } from "../../core/budget/index.ts";
import { equal } from "../../core/equal.ts";
import type { BudgetSpec } from "../../core/model/policy.ts";
import { lockBudgets, setTripped } from "../../store/budget-ledger.ts";
import { listBudgets, type StoredBudget, saveBudget } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import { type Caller, requireRole } from "../caller.ts";
import type { Effects } from "../change.ts";
import type { BudgetChange } from "../policies/changes.ts";
import { type BudgetDraft } from "../policies/drafts.ts";
import { nameTaken, outOfScope, type Planned, versionConflict } from "../policies/plan.ts";
import { confines } from "../scope.ts";

interface BudgetPlan {
  draft: BudgetDraft;
  existing: StoredBudget | null;
}

export async function planBudgets(
  tx: Db,
  caller: Caller,
  drafts: readonly BudgetDraft[],
  expected: ReadonlyMap<string, number>,
): Promise<Planned<BudgetPlan>> {
  const planned: Planned<BudgetPlan> = { plans: [], errors: [], warnings: [] };
  if (drafts.length === 0) return planned;
  const scope = requireRole(caller, "ADMIN");
  await lockBudgets(tx);
  const stored = new Map((await listBudgets(tx)).map((budget) => [budget.name, budget]));
  for (const draft of drafts) {
    const existing = stored.get(draft.name) ?? null;
    if (!confines(scope, draft.spec.clusterSelector)) planned.errors.push(outOfScope(draft));
    else if (existing && !confines(scope, existing.spec.clusterSelector)) planned.errors.push(nameTaken(draft));
    else {
      planned.errors.push(...versionConflict("RemediationBudget", draft, existing, expected.get(draft.name)));
      planned.plans.push({ draft, existing });
    }
  }
  return planned;
}

/** An edit keeps what was spent, and a trip too: the workers release it once the waiting Machines fit. */
export async function applyBudgets(
  tx: Db,
  effects: Effects,
  plans: readonly BudgetPlan[],
  note: string,
): Promise<BudgetChange[]> {
  const changes: BudgetChange[] = [];
  for (const { draft, existing } of plans) {
    const { name, spec } = draft;
    const outcome = existing === null ? "CREATED" : equal(existing.spec, spec) ? "UNCHANGED" : "UPDATED";
    changes.push({ name, outcome, before: existing?.spec ?? null, after: spec });
    if (outcome === "UNCHANGED") continue;
    await saveBudget(tx, name, spec);
    announceBudget(effects, name, existing === null ? "created" : "changed", note, [existing?.spec ?? spec, spec]);
    if (existing?.tripped && spec.enabled === false) {
      await setTripped(tx, [name], null);
      announceRelease(effects, name, "turned off");
    }
  }
  return changes;
}

/** `specs` are the budget's, before and after. */
export function announceBudget(
  effects: Effects,
  name: string,
  verb: string,
  reason: string,
  specs: Pick<BudgetSpec, "clusterSelector">[],
): void {
  const reach = specs.map(({ clusterSelector = {} }) => clusterSelector);
  const message = `${effects.actor} ${verb} RemediationBudget ${name}.`;
  effects.bump("budgets");
  effects.audit({ subject: `budget/${name}`, reason });
  effects.emit({ type: "BUDGET_CHANGED", message, details: { budget: name }, reach });
}

export function announceRelease(effects: Effects, name: string, verb: string): void {
  const message = `RemediationBudget ${name} holds nothing now: it was ${verb} by ${effects.actor}.`;
  effects.emit(releaseEvent(name, message, effects.now()));
}
