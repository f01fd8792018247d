import { randomBytes } from "node:crypto";
import { IncidentReviewer } from "../services/incidents/reviewer.ts";
import { repeat } from "../services/repeat.ts";
import { direct } from "../store/direct.ts";
import { forgetWorkers } from "../store/leases.ts";
import { Bursts } from "./bursts.ts";
import { startInquiries } from "./inquiries.ts";
import { pollQueueName } from "./polls.ts";
import { runReconciler } from "./reconcile.ts";
import { ReconcileQueue } from "./reconcile-queue.ts";
import type { SessionDependencies } from "./registration-session.ts";
import { Supervisor } from "./supervisor.ts";
import { startWriteQueue, writeQueueName } from "./write-queue.ts";

/** One batch is judged and encoded while Postgres works on the other. */
const RECONCILERS = 2;
const FORGET_EVERY_MS = 15_000;

/** Follows and repairs this worker's share of the clusters. Each part is given only parts that were made before it. */
export function startController(dependencies: SessionDependencies): { stop(): Promise<void> } {
  const { database, broker, log, now } = dependencies;
  const shared = { database, broker, log, now };
  // New for each run, so that a restarted process never inherits leases whose work it has forgotten.
  const workerId = randomBytes(6).toString("hex");

  const queue = new ReconcileQueue();
  const bursts = new Bursts();
  const incidents = new IncidentReviewer(shared);
  const supervisor = new Supervisor(dependencies, workerId, queue);
  const { sessions } = supervisor;
  const writes = startWriteQueue({ ...shared, supervisor, sessions, incidents, bursts }, workerId);
  const reconcilers = Array.from({ length: RECONCILERS }, () =>
    runReconciler({ ...shared, queue, bursts, supervisor, writes, incidents }),
  );
  const inquiries = startInquiries(sessions.byCluster, log);

  const dropQueues = (id: string): Promise<unknown> =>
    Promise.allSettled([pollQueueName(id), writeQueueName(id)].map((name) => broker.dropQueue(name)));
  const forgetting = repeat({ name: "forgetting dead workers", everyMs: FORGET_EVERY_MS, log }, async () => {
    for (const id of await forgetWorkers(direct(database), null)) {
      void dropQueues(id);
      writes.probe.reviewAlert();
    }
  });

  /** The leases go back only when no commit is under way. */
  async function handOver(): Promise<void> {
    await Promise.all([supervisor.stop(), incidents.stop(), forgetting.stop()]);
    queue.close();
    await Promise.all(reconcilers);
    await supervisor.releaseLeases();
  }

  return {
    async stop(): Promise<void> {
      await inquiries.stop();
      await writes.stop();
      await Promise.all([supervisor.polls.stop(), handOver()]);
      await dropQueues(workerId);
    },
  };
}
