import { displacedChecks, displacementText } from "../guard/displaced.ts";
import { compareRank, governingPolicies, selectsMachine } from "../policy/govern.ts";
import { descendsFrom } from "../policy/lineage.ts";
import type { PolicyVersion } from "../model/policy.ts";
import { matchesSelector } from "../selector.ts";
import { listed } from "../words.ts";
import type { Coverage, MachineGroup, Remark, SurveyedCluster } from "./model.ts";

/** `policies` are those that select the cluster. */
export function coverageOf(
  cluster: SurveyedCluster,
  policies: readonly PolicyVersion[],
  group: MachineGroup,
): Coverage {
  const selecting = policies.filter(({ spec }) => selectsMachine(spec, group, cluster.topology));
  return {
    group,
    selecting,
    governing: governingPolicies(selecting, group, cluster.topology),
    guarded: cluster.mirroredChecks.some(
      ({ guarded, selector }) => guarded && !group.standIn && matchesSelector(selector, group.labels),
    ),
    mirrored: cluster.mirroredChecks.filter(
      ({ paused, selector }) => !paused && !group.standIn && matchesSelector(selector, group.labels),
    ),
  };
}

export function coverageRemarks(cluster: SurveyedCluster, coverage: Coverage): Remark[] {
  const remarks = [ties, overlaps, gaps, nativeChecks].flatMap((remarksOn) => remarksOn(coverage));
  remarks.push(...outrankedGuard(cluster, coverage));
  return remarks.map((remark) => ({ ...remark, clusters: [cluster], machineCount: coverage.group.count }));
}

type Said = Omit<Remark, "clusters" | "machineCount">;

function ties({ governing }: Coverage): Said[] {
  if (governing.length < 2) return [];
  const policyNames = governing.map(({ name }) => name).toSorted();
  const text =
    `Policies ${listed(policyNames, 10)} select the same Machines at the same priority, so none of them repairs ` +
    "those Machines. Raise one's priority or narrow its selector.";
  return [{ code: "TIE", key: policyNames.join(" "), severity: "CRITICAL", policyNames, text }];
}

function overlaps({ selecting, governing }: Coverage): Said[] {
  const [winner] = governing;
  if (winner === undefined) return [];
  return selecting
    .filter((policy) => !governing.includes(policy) && !descendsFrom(winner.spec, policy.name))
    .map((loser) => {
      const effect = loser.spec.locks ? "only what it locks applies" : "its checks do not apply";
      return {
        code: "OVERLAP",
        key: `${loser.name} ${winner.name}`,
        severity: "WARNING",
        policyNames: [loser.name, winner.name],
        text: `Policy ${loser.name} overlaps ${winner.name}, which outranks it (${whyOutranked(winner, loser)}), so ${effect} there.`,
      };
    });
}

function whyOutranked({ spec: winner }: PolicyVersion, { spec: loser }: PolicyVersion): string {
  if (compareRank(winner, loser) <= 0) return winner.locks ? "its locks settle it" : "in its base's place";
  if (loser.clusterClass && !winner.clusterClass) return "a class default ranks below other policies";
  return `priority ${winner.priority ?? 0} over ${loser.priority ?? 0}`;
}

function outrankedGuard({ topology, mirroredChecks }: SurveyedCluster, { selecting, group }: Coverage): Said[] {
  const standby = mirroredChecks.filter(({ guarded }) => guarded);
  const displaced = displacedChecks(selecting, group, topology, standby);
  if (displaced === null) return [];
  const { policyName, rules } = displaced;
  const [key, text] = [[policyName, ...rules].join(" "), displacementText(displaced)];
  return [{ code: "GUARD_OUTRANKED", key, severity: "WARNING", policyNames: [policyName], text }];
}

function gaps({ selecting, mirrored, guarded }: Coverage): Said[] {
  if (selecting.length > 0 || guarded) return [];
  const remark = { code: "UNCOVERED_MACHINES", policyNames: new Array<string>() } as const;
  if (mirrored.length > 0) {
    const text = "Some Machines have no policy, and only their cluster's own checks.";
    return [{ ...remark, key: "mirrored", severity: "INFO", text }];
  }
  const text = "Some Machines have no policy and no check of their cluster's own, so nothing will repair them.";
  return [{ ...remark, key: "none", severity: "WARNING", text }];
}

function nativeChecks({ governing, mirrored }: Coverage): Said[] {
  const code = "NATIVE_CHECK_ACTS";
  const own = mirrored.find(({ deliveredPolicy }) => deliveredPolicy === null);
  const remarks: Said[] = [];
  for (const { name, spec } of governing) {
    if (spec.delivery === "Native") {
      const text = `Policy ${name} is delivered natively: Cluster API acts on it, whatever Fleetmedic's brakes, budgets and holds say.`;
      remarks.push({ code, key: `delivered ${name}`, severity: "INFO", policyNames: [name], text });
    }
    if (own) {
      const text =
        `Machines of policy ${name} also have a check of their cluster's own (such as ${own.origin}), whose controller ` +
        "will act whatever Fleetmedic's brakes say. Turn guard on, or remove that check, for the brakes to hold.";
      remarks.push({ code, key: `beside ${name}`, severity: "WARNING", policyNames: [name], text });
    }
  }
  if (own && governing.length === 0) {
    const text = `Checks of the clusters' own (such as ${own.origin}) will act whatever Fleetmedic's brakes say.`;
    remarks.push({ code, key: "alone", severity: "INFO", policyNames: [], text });
  }
  return remarks;
}
