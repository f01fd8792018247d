import type { ClusterModeSpec } from "../../core/cluster-mode.ts";
import type { BudgetSpec, PolicySpec } from "../../core/model/policy.ts";
import type { RolloutRecords } from "../../core/rollout/model.ts";
import type { ManifestKind } from "../../manifests/manifest.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { ReceiverSpec } from "../../manifests/schema/receiver.ts";
import type { ManifestExtras } from "../../store/manifest-records.ts";
import type { ActorContext } from "../caller.ts";
import type { Effects } from "../change.ts";
import type { ModeChange } from "../clusters/pin-modes.ts";
import { auditedCount } from "../previews/gate.ts";

export type EditOutcome = "CREATED" | "UPDATED" | "ACTIVATED" | "ROLLING_OUT" | "ARCHIVED" | "DELETED" | "UNCHANGED";

export interface PolicyChange {
  name: string;
  outcome: EditOutcome;
  version: number | null;
  previousVersion: number | null;
  before: PolicySpec | null;
  after: PolicySpec | null;
  /** Absent for an edit that comes from no manifest. */
  extras?: ObjectChange["extras"];
}

export interface ObjectChange<Spec = object> {
  kind: ManifestKind;
  name: string;
  outcome: EditOutcome;
  before: Spec | null;
  after: Spec | null;
  extras: Record<"before" | "after", ManifestExtras>;
}

export interface AppliedManifests {
  policies: PolicyChange[];
  budgets: ObjectChange<BudgetSpec>[];
  receivers: ObjectChange<ReceiverSpec>[];
  clusterModes: ObjectChange<ClusterModeSpec>[];
  modeChanges: ModeChange[];
  rollouts: RolloutRecords[];
  warnings: Problem[];
}

export function onlyPolicies(policies: PolicyChange[], warnings: Problem[]): AppliedManifests {
  return { policies, budgets: [], receivers: [], clusterModes: [], modeChanges: [], rollouts: [], warnings };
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
