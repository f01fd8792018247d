import { Prisma } from "./database.ts";
import type { Scope } from "./scope.ts";
import { storedSelectorConfined } from "./stored-selector.ts";

/**
 * The reach of the event `given` as it is appended: its own, or else that of the alert that it ends, or of the budget
 * or rollout that it names.
 */
export const REACH_OF_GIVEN = Prisma.sql`CASE WHEN given.cluster_id IS NULL THEN coalesce(
  given.reach,
  (SELECT raised.reach FROM firing_alerts a JOIN events raised USING (id)
    WHERE a.key = given.alert_key AND given.alert_status = 'RESOLVED'),
  (SELECT jsonb_build_array(coalesce(spec -> 'clusterSelector', '{}')) FROM budgets WHERE name = given.details ->> 'budget'),
  (SELECT jsonb_agg(DISTINCT coalesce(v.spec -> 'clusterSelector', '{}')) FROM rollout_policies p
    JOIN policy_versions v ON v.policy_name = p.policy_name AND v.version = ANY(p.versions)
    WHERE p.rollout_id = (given.details ->> 'rolloutId')::uuid)) END`;

/** Whether an event with this reach is about something that is wholly the scope's own. */
export function reachConfinedSql(scope: Scope, reach: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(${reach} IS NOT NULL AND NOT EXISTS (
    SELECT FROM jsonb_array_elements(${reach}) reached (selector)
    WHERE NOT ${storedSelectorConfined(scope, Prisma.sql`reached.selector`)}))`;
}
