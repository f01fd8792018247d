import { type EvaluatedMachine, type Evaluation, evaluateCluster } from "../core/evaluate.ts";
import { lifecycleOf } from "../core/judge/lifecycle.ts";
import { CLUSTER_LABEL, type Instant, NAMESPACE_LABEL } from "../core/model/basics.ts";
import type { Observation } from "../core/model/facts.ts";
import type { PolicyVersion } from "../core/model/policy.ts";
import type { MachineState } from "../core/model/verdict.ts";
import { timeText } from "../core/words.ts";
import type { ManifestDocument } from "../manifests/document.ts";
import { formatProblem, ManifestError } from "../manifests/problem.ts";
import { readParsed } from "../manifests/read.ts";
import { resolveFiles } from "../manifests/resolve.ts";
import type { Source } from "../manifests/source.ts";
import { readDump } from "../manifests/dump.ts";
import { PROVIDERS } from "../providers/providers.ts";
import { type ClusterSnapshot, SnapshotBuilder } from "../providers/snapshot.ts";
import { CliError } from "./exit.ts";
import { type AlertFile, addAlerts } from "./snapshot-alerts.ts";

/** For each check. In a dump that is judged long after it was taken, every Node has one. */
const WARNINGS_SHOWN = 20;

export interface MachineResult {
  name: string;
  state: MachineState;
  reason: string | null;
  deadlineAt: string | null;
  remediate: boolean;
  message: string;
}

export interface CheckResult extends Omit<Evaluation, "source" | "machines" | "warnings"> {
  policy: string;
  namespace: string;
  cluster: string;
  kind: string;
  machines: MachineResult[];
}

export interface Report {
  results: CheckResult[];
  warnings: string[];
}

/** Judges the objects in some files with the checks and HealthPolicies among them. */
export function evaluateSources(sources: readonly Source[], now: Instant, alerts?: AlertFile): Report {
  const builder = new SnapshotBuilder(now);
  const manifests: ManifestDocument[] = [];
  for (const source of sources) {
    for (const document of readDump(source)) {
      if (document.value.kind === "HealthPolicy") manifests.push(document);
      else builder.add(document.value);
    }
  }
  const read = readParsed(manifests);
  if (read.errors.length > 0) throw new ManifestError(read.errors);
  const policies = resolveFiles(read);
  const snapshot = builder.build();
  const problems = snapshot.problems.map(({ kind, name, message }) => `${kind} ${name} cannot be read: ${message}`);
  const warnings = [...read.warnings.map(formatProblem), ...snapshot.warnings, ...problems];
  const alerted = alerts && addAlerts(snapshot.clusters, alerts, now);
  warnings.push(...(alerted?.warnings ?? []));
  const results = (alerted ?? snapshot).clusters.flatMap((cluster) => resultsFor(cluster, policies, now, warnings));
  if (results.length === 0 && problems.length > 0) throw new CliError(problems.join("\n"));
  if (snapshot.clusters.length === 0) warnings.push("The input has no Cluster, Machine or Node to judge.");
  else if (results.length === 0)
    warnings.push("No MachineHealthCheck or HealthPolicy in the input applies to its clusters.");
  return { results, warnings };
}

function resultsFor(
  cluster: ClusterSnapshot,
  policies: PolicyVersion[],
  now: Instant,
  warnings: string[],
): CheckResult[] {
  const { name, namespace, facts } = cluster;
  const labels = { ...cluster.labels, [CLUSTER_LABEL]: name, [NAMESPACE_LABEL]: namespace };
  // Where there are Machines, a Node without one would only blur their counts.
  const observations = cluster.observations.filter(
    ({ machine }) => !machine.standIn || !PROVIDERS[cluster.provider].hasMachines,
  );
  const strays = cluster.observations.length - observations.length;
  if (strays > 0 && policies.length > 0) warnings.push(`${name}: Nodes left out, as they have no Machine: ${strays}.`);
  return evaluateCluster({ labels, facts, observations }, policies, now).map((evaluation) => {
    const { source, machines, warnings: own, ...counts } = evaluation;
    const conflicts = machines.filter(({ conflict }) => conflict).length;
    if (conflicts > 0)
      own.push(`Another policy has the same priority for ${conflicts} of its Machines, so neither acts on them.`);
    if (own.length > WARNINGS_SHOWN) own.push(`${own.splice(WARNINGS_SHOWN).length} more warnings are left out.`);
    warnings.push(...own.map((warning) => `${name}: ${source.name}: ${warning}`));
    const kind = source.kind === "policy" ? "HealthPolicy" : source.objectKind;
    return { policy: source.name, namespace, cluster: name, ...counts, machines: machines.map(machineResult), kind };
  });
}

/** What keeps a Machine from being repaired although its verdict may not show it. */
function notesOn(observation: Observation): string[] {
  const { phase, message } = lifecycleOf(observation, {});
  const { pairingDoubt } = observation.machine;
  return [...(phase === "IN_SERVICE" || phase === "JOINING" ? [] : [message]), ...(pairingDoubt ? [pairingDoubt] : [])];
}

function machineResult({ observation, verdict, remediate }: EvaluatedMachine): MachineResult {
  return {
    name: observation.machine.name,
    state: verdict.state,
    reason: verdict.reason,
    deadlineAt: verdict.deadlineAt === null ? null : timeText(verdict.deadlineAt),
    remediate,
    message: [...new Set([...verdict.findings.map(({ message }) => message), ...notesOn(observation)])].join(" "),
  };
}
