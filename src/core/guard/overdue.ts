import { evaluateCluster } from "../evaluate.ts";
import type { Instant } from "../model/basics.ts";
import type { Remembered } from "../model/record.ts";

export interface OverdueMachine {
  machineName: string;
  checkName: string;
  message: string;
}

/** The Machines that a cluster's guarded checks would mark at once if they ran again, as the cluster was last seen. */
export function overdueOnHandBack({ cluster, machines }: Remembered, now: Instant): OverdueMachine[] {
  if (!cluster?.facts) return [];
  const mirroredChecks = cluster.facts.mirroredChecks.flatMap((check) =>
    check.guarded ? { ...check, paused: false, guarded: undefined } : [],
  );
  const observations = machines.map(({ observation }) => observation);
  const overdue = new Map<string, OverdueMachine>();
  const snapshot = { labels: {}, facts: { ...cluster.facts, mirroredChecks }, observations };
  for (const { source, machines: judged } of evaluateCluster(snapshot, [], now)) {
    for (const { observation, verdict } of judged.filter(({ remediate }) => remediate)) {
      const { uid, name } = observation.machine;
      const message = verdict.findings.flatMap((finding) => (finding.fired ? finding.message : [])).join(" ");
      if (!overdue.has(uid)) overdue.set(uid, { machineName: name, checkName: source.name, message });
    }
  }
  return [...overdue.values()].sort((a, b) => (a.machineName < b.machineName ? -1 : 1));
}
