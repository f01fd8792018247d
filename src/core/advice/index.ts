import { SEVERITIES } from "../model/event.ts";
import type { PolicyVersion } from "../model/policy.ts";
import { selectsCluster } from "../policy/govern.ts";
import { formatSelector } from "../selector.ts";
import { counted, listed } from "../words.ts";
import { mistakeRemarks, unreportedRemarks } from "./conditions.ts";
import { coverageOf, coverageRemarks } from "./coverage.ts";
import { limitRemarks } from "./limits.ts";
import { ADVICE_CODES, type Advice, type Remark, type SurveyedCluster } from "./model.ts";
import { overrideRemarks } from "./overrides.ts";
import { startupRemarks } from "./startup.ts";
import { stepRemarks } from "./steps.ts";

const SAMPLE_CLUSTERS = 10;

interface GatheredRemarks {
  remark: Remark;
  clusterNames: Map<number, string>;
  machineCount: number;
}

/** Gathers remarks cluster by cluster, so that the fleet need not be in memory at once. */
export class Adviser {
  readonly #tallies = new Map<string, GatheredRemarks>();
  readonly #withClusters = new Set<string>();
  readonly #withMachines = new Set<string>();

  survey(cluster: SurveyedCluster): void {
    const policies = cluster.policies.filter(({ spec }) => selectsCluster(spec, cluster.labels, cluster.topology));
    const coverages = cluster.groups.map((group) => coverageOf(cluster, policies, group));
    for (const { name } of policies) this.#withClusters.add(name);
    for (const { name } of coverages.flatMap(({ selecting }) => selecting)) this.#withMachines.add(name);
    this.note([
      ...coverages.flatMap((coverage) => coverageRemarks(cluster, coverage)),
      ...coverages.flatMap((coverage) => mistakeRemarks(cluster, coverage)),
      ...coverages.flatMap((coverage) => stepRemarks(cluster, coverage)),
      ...unreportedRemarks(cluster, policies, coverages),
      ...limitRemarks(cluster, coverages),
      ...startupRemarks(cluster, coverages),
      ...overrideRemarks(cluster, policies),
    ]);
  }

  note(remarks: readonly Remark[]): void {
    for (const remark of remarks) {
      const key = `${remark.code} ${remark.key}`;
      const tally = this.#tallies.get(key) ?? { remark, clusterNames: new Map(), machineCount: 0 };
      this.#tallies.set(key, tally);
      if (remark.refuted || (remark.weight ?? 0) > (tally.remark.weight ?? 0)) tally.remark = remark;
      for (const { id, name } of remark.clusters) tally.clusterNames.set(id, name);
      tally.machineCount += remark.machineCount;
    }
  }

  /** Gravest first. `whollySeen` are the policies that can select no cluster but those that were surveyed. */
  conclude(whollySeen: readonly PolicyVersion[]): Advice[] {
    const idle = whollySeen.filter(({ name }) => !this.#withMachines.has(name));
    this.note(idle.map((policy) => selectsNothing(policy, this.#withClusters.has(policy.name))));
    return [...this.#tallies.values()]
      .filter(({ remark }) => !remark.refuted)
      .map(adviceOf)
      .toSorted((a, b) => (adviceOrder(a) < adviceOrder(b) ? -1 : 1));
  }
}

/** Sorts as text, so it can serve as a cursor. */
export function adviceOrder({ severity, code, key }: Advice): string {
  return `${SEVERITIES.length - SEVERITIES.indexOf(severity)} ${String(ADVICE_CODES.indexOf(code)).padStart(2, "0")} ${key}`;
}

function adviceOf({ remark, clusterNames, machineCount }: GatheredRemarks): Advice {
  const { code, key, severity, policyNames, text } = remark;
  const clusters = `${clusterNames.size === 1 ? "cluster" : "clusters"} ${listed([...clusterNames.values()])}`;
  return {
    code,
    key,
    severity,
    message: clusterNames.size === 0 ? text : `${text} (${counted(machineCount, "Machine")} in ${clusters})`,
    policyNames,
    clusterCount: clusterNames.size,
    machineCount,
    clusterIds: [...clusterNames.keys()].slice(0, SAMPLE_CLUSTERS),
  };
}

function selectsNothing({ name, spec }: PolicyVersion, hasClusters: boolean): Remark {
  const target = spec.clusterClass;
  const terms = hasClusters
    ? [
        formatSelector(spec.selector) && `has the labels ${formatSelector(spec.selector)}`,
        target &&
          `inherits the default of ${target.machineDeploymentClass ?? "the control plane"} in ClusterClass ${target.name}`,
      ]
    : [
        formatSelector(spec.clusterSelector) && `has the labels ${formatSelector(spec.clusterSelector)}`,
        target && `uses ClusterClass ${target.name}`,
      ];
  const cause = terms.filter(Boolean).join(" and ") || "is known yet";
  return {
    code: "SELECTS_NOTHING",
    key: name,
    severity: "WARNING",
    text: `Policy ${name} selects nothing: no ${hasClusters ? "Machine in its clusters" : "cluster"} ${cause}.`,
    policyNames: [name],
    clusters: [],
    machineCount: 0,
  };
}
