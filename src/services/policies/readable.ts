import type { LabelSelector } from "../../core/model/basics.ts";
import { basesOf } from "../../core/policy/lineage.ts";
import { matchesSelector } from "../../core/selector.ts";
import { listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import type { VersionKey } from "../../store/policies.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type Caller, requireRole } from "../caller.ts";
import { confines } from "../scope.ts";
import { policyFinder } from "./in-force.ts";

export interface Readable {
  /** The policies that are in force in the caller's clusters, and the bases of those and of its own. */
  governing: ReadonlySet<string>;
  /** Each version is judged by its own selector: an older one may have been for other clusters. */
  allows(version: VersionKey, clusterSelector: LabelSelector | undefined): boolean;
}

const EVERYTHING: Readable = { governing: new Set(), allows: () => true };

/** What a caller may read beyond the policies that it could edit. */
export async function readablePolicies(context: { database: Db; caller: Caller }): Promise<Readable> {
  const scope = requireRole(context.caller, "VIEWER");
  if (scope.kind === "fleet") return EVERYTHING;
  const clusters = await listClusterOutlines(context.database, [scope]);
  const rules = await loadFleetRules(context.database);
  const inForce = new Set(clusters.flatMap(policyFinder(rules)).map(({ policy }) => policy));
  const own = rules.active.filter(({ spec }) => confines(scope, spec.clusterSelector));
  const versions = [...inForce, ...[...inForce, ...own].flatMap(({ spec }) => basesOf(spec))];
  const governing = new Set(versions.map(({ name }) => name));
  const keys = new Set(versions.map(({ name, version }) => `${name}@${version}`));
  return {
    governing,
    allows: ({ name, version }, selector) =>
      confines(scope, selector) ||
      keys.has(`${name}@${version}`) ||
      (governing.has(name) && clusters.some(({ labels }) => matchesSelector(selector, labels))),
  };
}
