import type { BudgetSpec, PolicySpec } from "../../core/model/policy.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { ActorContext } from "../caller.ts";
import type { Effects } from "../change.ts";
import { auditedCount } from "../previews/gate.ts";

export type EditOutcome = "CREATED" | "UPDATED" | "ACTIVATED" | "ARCHIVED" | "UNCHANGED";

export interface PolicyChange {
  name: string;
  outcome: EditOutcome;
  version: number | null;
  previousVersion: number | null;
  before: PolicySpec | null;
  after: PolicySpec | null;
}

export interface BudgetChange {
  name: string;
  outcome: EditOutcome;
  before: BudgetSpec | null;
  after: BudgetSpec;
}

export interface AppliedManifests {
  policies: PolicyChange[];
  budgets: BudgetChange[];
  warnings: Problem[];
}

/** Tells workers, subscribers and the audit log of the changes that changed something. */
export function announcePolicies(
  context: ActorContext,
  effects: Effects,
  changes: readonly PolicyChange[],
  note: string,
  condemnedCount: number,
): void {
  const { caller } = context;
  const occurredAt = context.now();
  for (const { name, outcome, version, previousVersion, before, after } of changes) {
    if (outcome === "UNCHANGED") continue;
    const details = { policy: name, outcome, version, previousVersion };
    const message =
      version === null
        ? `${caller.name} archived HealthPolicy ${name}.`
        : `${caller.name} put version ${version} of HealthPolicy ${name} in force.`;
    effects.bump("rules");
    effects.audit({
      subject: `policy/${name}`,
      reason: note,
      details: { ...details, ...auditedCount(condemnedCount) },
    });
    const reach = [before, after].flatMap((spec) => (spec ? (spec.clusterSelector ?? {}) : []));
    effects.emit({ type: "POLICY_CHANGED", occurredAt, message, details, reach: reach.length > 0 ? reach : null });
  }
}
