import { raise, resolve } from "../../core/alerts/raise.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { sentence } from "../../core/words.ts";
import {
  lockServiceProblems,
  PROBLEM_KEY_PREFIX,
  type ProblemReport,
  readServiceProblems,
  type ServiceProblem,
} from "../../store/alerts/service-problems.ts";
import { inTransaction } from "../../store/database.ts";
import { direct } from "../../store/direct.ts";
import { appendEvents, fleetEvent } from "../../store/event-log.ts";
import type { Backend } from "../context.ts";
import { repeat } from "../repeat.ts";

const EVERY_MS = 10_000;

interface ProblemTraits {
  /** How long it must last, so that a restart or a blip alerts nobody. */
  afterSeconds: number;
  describe: (subject: string) => string;
  /** The detail of its event that holds its subject. */
  detail?: string;
  /** Only `attention` shows it: its events are not among those that receivers get by default. */
  quiet?: true;
}

const TRAITS: Record<ServiceProblem["name"], ProblemTraits> = {
  RegistrationBroken: {
    afterSeconds: 5,
    describe: (name) => `The registration ${name} does not give all of its clusters.`,
    detail: "registration",
  },
  ClusterUnjudged: {
    afterSeconds: 60,
    describe: (name) => `Fleetmedic cannot judge ${name}, and repairs nothing in it.`,
  },
  ClusterUncovered: {
    afterSeconds: 15,
    describe: (name) => `Nothing checks any Machine of ${name}, so no fault there is found or repaired.`,
    quiet: true,
  },
  NoWorkers: { afterSeconds: 120, describe: () => "No worker is running, so no cluster is watched or repaired." },
  ReceiverFailing: {
    afterSeconds: 300,
    describe: (name) => `The receiver ${name} does not accept alerts.`,
    detail: "receiver",
  },
};

const keyOf = ({ name, id }: ServiceProblem): string => `${PROBLEM_KEY_PREFIX}${name}/${id}`;

/** Alerts for the trouble that no cluster's engine can report. API processes look too, since no worker may be left. */
export class ProblemAlerts {
  /** When this process first saw each problem that it still sees. */
  private seenSince = new Map<string, Instant>();

  constructor(private readonly backend: Pick<Backend, "database" | "broker" | "now">) {}

  async review(): Promise<void> {
    const { database, broker } = this.backend;
    if (this.eventsFor(await readServiceProblems(direct(database))).length === 0) return;
    await inTransaction(database, async (tx) => {
      await lockServiceProblems(tx);
      await appendEvents(tx, this.eventsFor(await readServiceProblems(tx)));
    });
    broker.wakeups.send("events");
  }

  private eventsFor({ problems, firing }: ProblemReport): FleetEvent[] {
    const now = this.backend.now();
    this.seenSince = new Map(problems.map(keyOf).map((key) => [key, this.seenSince.get(key) ?? now]));
    const raised = new Set(firing.map(({ key }) => key));
    const isDue = (problem: ServiceProblem): boolean =>
      now >= (this.seenSince.get(keyOf(problem)) ?? now) + TRAITS[problem.name].afterSeconds * 1000;
    return [
      ...problems.filter((each) => !raised.has(keyOf(each)) && isDue(each)).map((each) => raising(each, now)),
      ...firing
        // A problem that only a newer version knows, as during an upgrade, is left to it.
        .filter(({ key, name }) => name in TRAITS && !this.seenSince.has(key))
        .map((each) => resolving(each, now)),
    ];
  }
}

function raising(found: ServiceProblem, occurredAt: Instant): FleetEvent {
  const { name, subject, problem, clusterId } = found;
  const { describe, detail, quiet } = TRAITS[name];
  return fleetEvent({
    type: quiet ? "CLUSTER_CHANGED" : "SERVICE_IMPAIRED",
    ...raise(name, keyOf(found)),
    occurredAt,
    clusterId,
    message: `${describe(subject)} ${sentence(problem)}`.trim(),
    details: detail === undefined ? {} : { [detail]: subject },
  });
}

function resolving({ key, name, clusterId }: ProblemReport["firing"][number], occurredAt: Instant): FleetEvent {
  const type = TRAITS[name].quiet ? "CLUSTER_CHANGED" : "SERVICE_RESTORED";
  const message = `The problem reported as ${name} has ended, or another alert now covers it.`;
  return fleetEvent({ type, ...resolve(key), occurredAt, clusterId, message });
}

export function startProblemAlerts(backend: Pick<Backend, "database" | "broker" | "now" | "log">): {
  stop(): Promise<void>;
} {
  const alerts = new ProblemAlerts(backend);
  return repeat({ name: "looking for problems", everyMs: EVERY_MS, log: backend.log }, () => alerts.review());
}
