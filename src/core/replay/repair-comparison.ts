import type { Instant } from "../model/basics.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import type { Remediation } from "../model/remediation.ts";
import { judgeInShadow } from "../preview/shadow.ts";
import type { Difference, RealOutcome, ReplayedRepair } from "./model.ts";
import type { ClusterSimulation } from "./cluster-simulation.ts";

export type Variant = "current" | "draft";

interface RepairedFault {
  machineName: string;
  evidence: string;
  sinceAt: Instant;
  current: Instant | null;
  draft: Instant | null;
  /** Another controller has really handed the Machine over. */
  handedOver: boolean;
}

/** One cluster's Machines that current or draft policies have repaired, each followed until its real outcome is known. */
export class RepairComparison {
  readonly #open = new Map<string, RepairedFault>();
  /** The end of the latest gap in the cluster's history. */
  gapEndedAt: Instant = -Infinity;

  constructor(
    private readonly simulations: Record<Variant, ClusterSimulation>,
    private readonly found: (repair: ReplayedRepair) => void,
  ) {}

  get uids(): string[] {
    return [...this.#open.keys()];
  }

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  has(uid: string): boolean {
    return this.#open.has(uid);
  }

  started(variant: Variant, { machineUid, machineName, evidence }: Remediation, at: Instant): void {
    const words = [...new Set(evidence.map(({ message }) => message))].join(" ");
    const fault = this.#open.get(machineUid) ?? {
      machineName,
      evidence: words,
      sinceAt: at,
      current: null,
      draft: null,
      handedOver: false,
    };
    if (fault[variant] !== null) return;
    fault[variant] = at;
    fault.sinceAt = Math.min(fault.sinceAt, ...evidence.flatMap(({ sinceAt }) => sinceAt ?? []));
    if (variant === "draft") fault.evidence = words;
    this.#open.set(machineUid, fault);
  }

  /** Call it with each real change to a Machine, before the simulations see it. */
  review(uid: string, real: Observation | null, facts: ClusterFacts | null, at: Instant): void {
    const fault = this.#open.get(uid);
    if (fault === undefined) return;
    fault.handedOver ||= Boolean(real?.machine.handOver);
    if (real === null || real.machine.deletingSince !== null) {
      this.close(uid, fault.handedOver ? "REPLACED" : "DELETED", at);
    } else if (
      facts !== null &&
      Object.values(this.simulations).every((simulation) => hasRecovered(real, facts, simulation, at))
    ) {
      this.close(uid, fault.handedOver ? "RECOVERED_AFTER_REPAIR" : "RECOVERED_UNAIDED", at);
      for (const simulation of Object.values(this.simulations)) simulation.recovered(uid);
    }
  }

  close(machineUid: string, outcome: RealOutcome, outcomeAt: Instant): void {
    const fault = this.#open.get(machineUid);
    if (fault === undefined) return;
    this.#open.delete(machineUid);
    // Where history ends, a running timer is the best word on what that variant would have done.
    const timeOf = (variant: Variant): Instant | null =>
      fault[variant] ??
      (outcome.startsWith("RECOVERED") ? null : this.simulations[variant].projectedRepairAt(machineUid));
    const [currentAt, draftAt] = [timeOf("current"), timeOf("draft")];
    const { machineName, evidence, sinceAt } = fault;
    const { id: clusterId, name: clusterName } = this.simulations.draft.cluster;
    this.found({
      kind: differenceOf(currentAt, draftAt),
      clusterId,
      clusterName,
      machineUid,
      machineName,
      evidence,
      sinceAt,
      currentAt,
      draftAt,
      projected: currentAt !== fault.current || draftAt !== fault.draft,
      outcome,
      outcomeAt,
      spansGap: this.gapEndedAt > sinceAt,
    });
  }
}

function differenceOf(currentAt: Instant | null, draftAt: Instant | null): Difference {
  if (currentAt === null) return "ADDED";
  if (draftAt === null) return "DROPPED";
  if (draftAt === currentAt) return "SAME";
  return draftAt < currentAt ? "SOONER" : "LATER";
}

/** It has its Node, and no rule that repairs matches it. */
function hasRecovered(real: Observation, facts: ClusterFacts, { rules }: ClusterSimulation, at: Instant): boolean {
  if (real.node.kind !== "present") return false;
  const alone = { ...facts, mirroredChecks: [] };
  const [record] = judgeInShadow(
    { kind: "observed", facts: alone, observations: [real] },
    alone,
    { ...rules, mode: "OBSERVE" },
    at,
  );
  return record?.verdict.checks.every(({ findings }) => findings.every(({ alertOnly }) => alertOnly)) ?? false;
}
