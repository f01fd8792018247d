import type { Instant } from "../model/basics.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import type { Remediation } from "../model/remediation.ts";
import { judgeInShadow } from "../preview/shadow.ts";
import type { Difference, RealOutcome, ReplayedRepair } from "./model.ts";
import type { Stage } from "./stage.ts";

export type SideName = "current" | "draft";

interface Spell {
  machineName: string;
  evidence: string;
  sinceAt: Instant;
  current: Instant | null;
  draft: Instant | null;
  /** Another controller has really handed the Machine over. */
  handedOver: boolean;
}

/** One cluster's Machines that either side has repaired, each followed until what really became of it is known. */
export class Spells {
  readonly #open = new Map<string, Spell>();
  /** The end of the latest gap in the cluster's history. */
  gapEndedAt: Instant = -Infinity;

  constructor(
    private readonly stages: Record<SideName, Stage>,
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

  started(side: SideName, { machineUid, machineName, evidence }: Remediation, at: Instant): void {
    const words = [...new Set(evidence.map(({ message }) => message))].join(" ");
    const spell = this.#open.get(machineUid) ?? {
      machineName,
      evidence: words,
      sinceAt: at,
      current: null,
      draft: null,
      handedOver: false,
    };
    if (spell[side] !== null) return;
    spell[side] = at;
    spell.sinceAt = Math.min(spell.sinceAt, ...evidence.flatMap(({ sinceAt }) => sinceAt ?? []));
    if (side === "draft") spell.evidence = words;
    this.#open.set(machineUid, spell);
  }

  /** Call it with each real change to a Machine, before the sides see it. */
  review(uid: string, real: Observation | null, facts: ClusterFacts | null, at: Instant): void {
    const spell = this.#open.get(uid);
    if (spell === undefined) return;
    spell.handedOver ||= Boolean(real?.machine.handOver);
    if (real === null || real.machine.deletingSince !== null) {
      this.close(uid, spell.handedOver ? "REPLACED" : "DELETED", at);
    } else if (facts !== null && Object.values(this.stages).every((stage) => hasRecovered(real, facts, stage, at))) {
      this.close(uid, spell.handedOver ? "RECOVERED_AFTER_REPAIR" : "RECOVERED_UNAIDED", at);
      for (const stage of Object.values(this.stages)) stage.recovered(uid);
    }
  }

  close(machineUid: string, outcome: RealOutcome, outcomeAt: Instant): void {
    const spell = this.#open.get(machineUid);
    if (spell === undefined) return;
    this.#open.delete(machineUid);
    // Where history ends, a running timer is the best word on what that side would have done.
    const timeOf = (side: SideName): Instant | null =>
      spell[side] ?? (outcome.startsWith("RECOVERED") ? null : this.stages[side].projectedRepairAt(machineUid));
    const [currentAt, draftAt] = [timeOf("current"), timeOf("draft")];
    const { machineName, evidence, sinceAt } = spell;
    const { id: clusterId, name: clusterName } = this.stages.draft.cluster;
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
      projected: currentAt !== spell.current || draftAt !== spell.draft,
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
function hasRecovered(real: Observation, facts: ClusterFacts, { rules }: Stage, at: Instant): boolean {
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
