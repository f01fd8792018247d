import { type FleetEvent, fleetEvent } from "../../core/model/event.ts";
import type { Rollout, Run } from "../../core/rollout/model.ts";
import type { Db } from "../../store/database.ts";
import { findVersions } from "../../store/policies.ts";

const ENDINGS: Partial<Record<Rollout["state"], string>> = {
  COMPLETED: "is in force, as its rollout has completed",
  ROLLED_BACK: "is not in force, as its rollout was rolled back",
};

/**
 * A rollout of several policies, such as a base and its children, is hidden from a team that owns only one of them.
 * So each policy that could be a team's has events of its own, at the start and at the end, which name no other.
 */
export async function eventsOfPolicies(db: Db, before: Rollout | null, { rollout, now }: Run): Promise<FleetEvent[]> {
  const { policies, state, startedBy } = rollout;
  const news = before === null ? `is being rolled out by ${startedBy}, with other policies` : ENDINGS[state];
  if (policies.length === 1 || news === undefined || before?.state === state) return [];
  const keys = policies.flatMap(({ name, version, previousVersion }) =>
    [version, previousVersion ?? version].map((each) => ({ name, version: each })),
  );
  const versions = await findVersions(db, keys);
  return policies.flatMap(({ name, version, previousVersion }) => {
    const selectors = versions.filter((each) => each.name === name).map(({ spec }) => spec.clusterSelector);
    const reach = selectors.flatMap((selector) => selector ?? []);
    if (reach.length < selectors.length) return [];
    const message = `Version ${version} of HealthPolicy ${name} ${news}.`;
    const details = { policy: name, version, previousVersion };
    return { ...fleetEvent(now, { type: "POLICY_CHANGED", severity: "INFO", message, details }), reach };
  });
}
