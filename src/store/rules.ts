import type { Instant, LabelSelector, Labels, Mode } from "../core/model/basics.ts";
import type { Incident } from "../core/model/incident.ts";
import type { PolicySpec, PolicyVersion } from "../core/model/policy.ts";
import type { ClusterRules, HoldTarget, OperatorHold } from "../core/model/rules.ts";
import { matchesSelector } from "../core/selector.ts";
import { budgetSpecOf } from "./budget-ledger.ts";
import type { Db } from "./database.ts";
import { loadOpenIncidents } from "./incidents/incidents.ts";
import { fromJson } from "./json.ts";
import type { NewHold, Placement } from "./operator-holds.ts";
import { instantOf } from "./sql.ts";

/** What people have set for the whole fleet, and the brakes that span clusters. */
export interface FleetRules {
  active: PolicyVersion[];
  /** By cluster id, then policy name. Null: the policy is not in force in that cluster. */
  pins: Map<number, Map<string, PolicyVersion | null>>;
  holds: OperatorHold[];
  trippedBudgets: { name: string; clusterSelector: LabelSelector | undefined }[];
  incidents?: Incident[];
}

interface VersionRow {
  name: string;
  version: number | null;
  spec: unknown;
  active: boolean;
  pinned: number[];
}

export async function loadFleetRules(db: Db): Promise<FleetRules> {
  const policies = await loadPolicies(db);
  const holds = await loadHoldsInForce(db);
  const tripped = await db.budget.findMany({ where: { trippedAt: { not: null } }, orderBy: { name: "asc" } });
  return {
    ...policies,
    incidents: await loadOpenIncidents(db),
    holds,
    trippedBudgets: tripped.map((row) => ({ name: row.name, clusterSelector: budgetSpecOf(row).clusterSelector })),
  };
}

export async function loadHoldsInForce(db: Db): Promise<OperatorHold[]> {
  const holds = await db.$queryRaw<HoldRow[]>`
    SELECT id, cluster_id AS "clusterId", pool, machine_uid AS "machineUid", actor, reason,
      cluster_selector AS "clusterSelector", zone, selector, CASE WHEN awaits_start THEN ${instantOf("starts_at")} END AS "startsAt",
      ${instantOf("expires_at")} AS "expiresAt",
      (SELECT name FROM machines m WHERE (m.cluster_id, m.uid) = (h.cluster_id, h.machine_uid)) AS "machineName"
    FROM holds h WHERE lifted_at IS NULL AND expires_at > now() ORDER BY created_at, id`;
  return holds.map((row) => ({
    id: row.id,
    target: holdTargetOf(row),
    actor: row.actor,
    reason: row.reason,
    ...(row.zone !== null && { zone: row.zone }),
    ...(row.selector !== null && { selector: row.selector }),
    ...(row.startsAt !== null && { startsAt: row.startsAt }),
    expiresAt: row.expiresAt,
  }));
}

// One statement, so that a rollout which swaps pins for an active version is never seen half done.
async function loadPolicies(db: Db): Promise<Pick<FleetRules, "active" | "pins">> {
  const rows = await db.$queryRaw<VersionRow[]>`
    SELECT used.name, used.version, v.spec, used.active, used.pinned
    FROM (
      SELECT name, active_version AS version, TRUE AS active, '{}'::int[] AS pinned
      FROM policies WHERE active_version IS NOT NULL
      UNION ALL
      SELECT policy_name, version, FALSE, array_agg(cluster_id) FROM policy_pins GROUP BY policy_name, version
    ) used
    LEFT JOIN policy_versions v ON v.policy_name = used.name AND v.version = used.version
    ORDER BY used.name`;
  const active: PolicyVersion[] = [];
  const pins: FleetRules["pins"] = new Map();
  for (const { name, version, spec, ...use } of rows) {
    const policy = version === null ? null : { name, version, spec: fromJson<PolicySpec>(spec) };
    if (use.active && policy) active.push(policy);
    for (const id of use.pinned)
      pins.set(id, (pins.get(id) ?? new Map<string, PolicyVersion | null>()).set(name, policy));
  }
  return { active, pins };
}

type HoldRow = Placement &
  Pick<NewHold, "id" | "actor" | "reason" | "expiresAt"> & { machineName: string | null; startsAt: Instant | null };

function holdTargetOf(row: HoldRow): HoldTarget {
  const { clusterId, clusterSelector, pool, machineUid } = row;
  if (clusterId === null) return { kind: "fleet", ...(clusterSelector && { clusterSelector }) };
  if (machineUid !== null) return { kind: "machine", clusterId, machineUid, machineName: row.machineName ?? undefined };
  return pool === null ? { kind: "cluster", clusterId } : { kind: "pool", clusterId, pool };
}

export function rulesFor(fleet: FleetRules, cluster: { id: number; mode: Mode; labels: Labels }): ClusterRules {
  const pins = fleet.pins.get(cluster.id);
  return {
    mode: cluster.mode,
    labels: cluster.labels,
    policies: pins
      ? [...fleet.active.filter(({ name }) => !pins.has(name)), ...pins.values()]
          .filter((policy) => policy !== null)
          .toSorted((a, b) => a.name.localeCompare(b.name))
      : fleet.active,
    holds: fleet.holds.filter(({ target }) =>
      target.kind === "fleet"
        ? matchesSelector(target.clusterSelector, cluster.labels)
        : target.clusterId === cluster.id,
    ),
    trippedBudgets: fleet.trippedBudgets
      .filter((budget) => matchesSelector(budget.clusterSelector, cluster.labels))
      .map((budget) => budget.name),
    incidents: fleet.incidents,
  };
}
