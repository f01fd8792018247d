import { Counter, Histogram, Registry } from "prom-client";
import { CLOSED_REMEDIATION_STATES } from "../../core/model/remediation.ts";
import type { Finding } from "../../core/model/verdict.ts";
import type { Database } from "../../store/database.ts";
import { readLogBounds } from "../../store/event-reads.ts";
import { type Milestone, readMilestones } from "../../store/metrics.ts";
import { createReader } from "../../store/reader.ts";

const EVENTS_AT_ONCE = 20_000;
/** Policies may name any condition, so those past this many are counted together. */
const MAX_CONDITIONS = 50;

/** Counts the whole fleet's milestones from this process's start, by reading on in the event log when asked. */
export class MilestoneMetrics {
  readonly registry = new Registry();
  private readonly conditionsSeen = new Set<string>();
  private position: number | null = null;
  private reading: Promise<void> | null = null;

  private readonly outcomes = new Counter({
    name: "fleetmedic_remediations_total",
    help: "Remediations that ended, by outcome.",
    labelNames: ["outcome"],
    registers: [this.registry],
  });
  private readonly conditions = new Counter({
    name: "fleetmedic_conditions_acted_on_total",
    help: "Remediations that started, by each condition that called for one.",
    labelNames: ["condition"],
    registers: [this.registry],
  });
  private readonly timeToDetect = new Histogram({
    name: "fleetmedic_time_to_detect_seconds",
    help: "From the start of a fault until its Machine was judged unhealthy. Includes the rule's timeout.",
    buckets: [1, 5, 15, 60, 120, 310, 610, 910, 1810, 3610],
    registers: [this.registry],
  });
  private readonly timeToRecover = new Histogram({
    name: "fleetmedic_time_to_recover_seconds",
    help: "From the start of a fault until its remediation ended as replaced or recovered.",
    buckets: [60, 300, 600, 900, 1200, 1800, 3600, 7200, 21_600, 86_400],
    registers: [this.registry],
  });

  constructor(private readonly database: Database) {
    for (const outcome of CLOSED_REMEDIATION_STATES) this.outcomes.inc({ outcome }, 0);
  }

  /** The first call only finds the end of the log. Calls that overlap share one reading, so nothing counts twice. */
  catchUp(): Promise<void> {
    this.reading ??= this.readOn().finally(() => (this.reading = null));
    return this.reading;
  }

  private async readOn(): Promise<void> {
    const { head } = await readLogBounds(this.database);
    this.position = Math.min(this.position ?? head, head);
    while (this.position < head) {
      const through: number = Math.min(head, this.position + EVENTS_AT_ONCE);
      for (const milestone of await readMilestones(createReader(this.database), this.position, through))
        this.count(milestone);
      this.position = through;
    }
  }

  private count(milestone: Milestone): void {
    const causes = milestone.findings.filter(({ fired }) => fired);
    const faultAt = Math.min(...causes.flatMap(({ sinceAt }) => sinceAt ?? []));
    const observe = (histogram: Histogram): void => {
      if (Number.isFinite(faultAt)) histogram.observe(Math.max(0, milestone.at - faultAt) / 1000);
    };
    switch (milestone.kind) {
      case "detected":
        return observe(this.timeToDetect);
      case "started":
        for (const condition of new Set(
          causes.filter(({ alertOnly }) => !alertOnly).map((cause) => this.labelOf(cause)),
        )) {
          this.conditions.inc({ condition });
        }
        return;
      case "closed":
        this.outcomes.inc({ outcome: milestone.outcome });
        if (milestone.outcome === "REPLACED" || milestone.outcome === "RECOVERED") observe(this.timeToRecover);
    }
  }

  private labelOf({ subject, kind }: Finding): string {
    const label = subject ?? kind;
    if (this.conditionsSeen.size < MAX_CONDITIONS) this.conditionsSeen.add(label);
    return this.conditionsSeen.has(label) ? label : "other";
  }
}
