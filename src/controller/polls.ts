import type { Backend } from "../services/context.ts";
import { type Repeater, repeat } from "../services/repeat.ts";
import type { ClusterSession } from "./session.ts";
import type { OpenSessions } from "./sessions.ts";

interface PollJob {
  kind: "registration" | "cluster";
  id: number;
}

type Observed = Pick<ClusterSession["cluster"], "id" | "method" | "pollIntervalSeconds">;

const RESEED_MS = 5000;
// A poll is mostly waiting, and a cluster that hangs holds its slot until it times out.
const CONCURRENCY = 256;

export function pollQueueName(workerId: string): string {
  return `poll.${workerId}`;
}

/** Keeps a repeating job in Redis for each polled registration and cluster of this worker, and runs those jobs. */
export function startPollScheduler(
  { broker, log }: Pick<Backend, "broker" | "log">,
  workerId: string,
  sessions: OpenSessions,
): Pick<Repeater, "soon" | "stop"> {
  const name = pollQueueName(workerId);
  const queue = broker.queue<PollJob>(name);
  const running = new Set<string>();
  let hasSchedules = false;

  function wanted(): Map<string, { job: PollJob; everyMs: number }> {
    const schedules = new Map<string, { job: PollJob; everyMs: number }>();
    function add(kind: PollJob["kind"], { id, method, pollIntervalSeconds }: Observed): void {
      if (method === "POLL")
        schedules.set(keyOf({ kind, id }), { job: { kind, id }, everyMs: pollIntervalSeconds * 1000 });
    }
    for (const { registration } of sessions.byRegistration.values()) add("registration", registration);
    for (const { cluster } of sessions.byCluster.values()) add("cluster", cluster);
    return schedules;
  }

  // Runs on a timer too, as a Redis that restarts loses its schedules and reports nothing.
  async function reseed(): Promise<void> {
    const schedules = wanted();
    if (schedules.size === 0 && !hasSchedules) return;
    hasSchedules = true;
    const existing = await queue.schedules();
    for (const key of existing.keys()) if (!schedules.has(key)) await queue.unschedule(key);
    for (const [key, { job, everyMs }] of schedules) {
      if (existing.get(key) !== everyMs) await queue.schedule(key, everyMs, job);
    }
    hasSchedules = schedules.size > 0;
  }

  async function handle(job: PollJob): Promise<void> {
    if (running.has(keyOf(job))) return;
    running.add(keyOf(job));
    const polled =
      job.kind === "cluster" ? sessions.byCluster.get(job.id) : sessions.byRegistration.get(job.id)?.connection;
    try {
      await polled?.poll();
    } finally {
      running.delete(keyOf(job));
    }
  }

  const consumer = broker.consume(name, handle, { concurrency: CONCURRENCY });
  const seeding = repeat({ name: "scheduling polls", everyMs: RESEED_MS, log }, reseed);
  return { soon: () => seeding.soon(), stop: () => seeding.stop().then(() => consumer.stop()) };
}

function keyOf({ kind, id }: PollJob): string {
  return `${kind}-${id}`;
}
