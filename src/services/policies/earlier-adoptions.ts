import { equal } from "../../core/equal.ts";
import { groupBy } from "../../core/lists.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import { impliesSelector } from "../../core/selector-implies.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { counted, listed } from "../../core/words.ts";
import type { OwnCheck } from "../../manifests/adoption.ts";
import { CLUSTER_NAME_LABEL } from "../../manifests/dialects/cluster-api.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { AdoptedPolicy } from "../../store/adoptions.ts";
import type { ClusterOutline } from "../../store/cluster-checks.ts";
import type { Scope } from "../../store/scope.ts";
import { confines } from "../scope.ts";
import { policyFinder } from "./in-force.ts";

type Candidate = OwnCheck<ClusterOutline>;

export interface SinceLastAdoption {
  /** The checks to adopt now. The others keep the policy that they have, with which a second one would tie. */
  checks: Candidate[];
  /** The policies that this adoption may rewrite, or archive if it has no more use for their names. */
  replaceable: Set<string>;
  warnings: Problem[];
}

/** An earlier adoption's policy is replaced only if nobody has edited it and all that it serves is adopted again. */
export function sinceLastAdoption(
  candidates: readonly Candidate[],
  earlier: readonly AdoptedPolicy[],
  { fleet, scope, overwrite }: { fleet: readonly ClusterOutline[]; scope: Scope; overwrite: boolean },
): SinceLastAdoption {
  const find = policyFinder({
    active: earlier.map(({ name, adoptedSpec }) => ({ name, version: 0, spec: adoptedSpec })),
    pins: new Map(),
  });
  const servedBy = groupBy(fleet.flatMap(find), ({ policy }) => policy.name);
  const candidatesIn = groupBy(candidates, ({ cluster }) => cluster.id);
  const policies = earlier.flatMap(({ name, spec, adoptedSpec }) => {
    const isCopied = ({ check }: Candidate): boolean => isCopyOf(adoptedSpec.selector ?? {}, check.selector);
    const byCluster = (servedBy.get(name) ?? []).map(({ clusterId }) => candidatesIn.get(clusterId)?.filter(isCopied));
    const copied = byCluster.flatMap((checks) => checks ?? []);
    if (copied.length === 0 || !confines(scope, spec.clusterSelector)) return [];
    const others = byCluster.filter((checks) => !checks?.length).length;
    return { name, copied, cause: !overwrite && !equal(spec, adoptedSpec) ? ("edited" as const) : others };
  });
  const staying = policies.filter(({ cause }) => cause !== 0);
  const kept = new Set(staying.flatMap(({ copied }) => copied));
  const free = policies.filter(({ copied }) => !copied.some((each) => kept.has(each)));
  return {
    checks: candidates.filter((each) => !kept.has(each)),
    replaceable: new Set(free.map(({ name }) => name)),
    warnings: staying.map(({ name, copied, cause }) => keptWarning(name, copied, cause)),
  };
}

/** A merged policy's selector lacks the cluster's name, and may allow more values than the check's. */
function isCopyOf(policy: LabelSelector, check: LabelSelector): boolean {
  const keys = new Set([CLUSTER_NAME_LABEL, ...labelKeysOf(policy)]);
  return impliesSelector(check, policy) && labelKeysOf(check).every((key) => keys.has(key));
}

function keptWarning(name: string, copied: Candidate[], cause: "edited" | number): Problem {
  const clusters = listed([...new Set(copied.map(({ cluster }) => cluster.name))]);
  const why =
    cause === "edited" ? "has been edited since it was adopted" : `also serves ${counted(cause, "other cluster")}`;
  return {
    file: null,
    line: null,
    field: null,
    message: `HealthPolicy ${name} ${why}, so it stays as it is, and its check was not copied again from ${clusters}.`,
    fix: cause === "edited" ? "To undo the edits, pass --overwrite." : "Adopt all of its clusters together, with -l.",
  };
}
