import type { Backend } from "../src/services/context.ts";
import { newWorkerId, Supervisor } from "../src/controller/supervisor.ts";
import { startHealthWorker } from "./health.ts";
import { startInquiryWorker } from "./inquire.ts";
import { pollQueueName, startPollWorker } from "./poll.ts";
import { remediateQueueName, startRemediateWorker } from "./remediate.ts";

/** Follows this worker's share of the clusters. Watches live under leases; polls and writes are jobs. */
export function startWatchWorker(backend: Backend): { stop(): Promise<void> } {
  const dropQueues = (workerId: string): Promise<unknown> =>
    Promise.allSettled([pollQueueName, remediateQueueName].map((nameOf) => backend.broker.dropQueue(nameOf(workerId))));

  const supervisor = new Supervisor(backend, newWorkerId(), {
    onCommitted: (session) => remediate.dispatch(session),
    onSessionsChanged: () => poll.reschedule(),
    onWorkerGone: (workerId) => {
      void dropQueues(workerId);
      health.reviewAlert();
    },
  });
  const remediate = startRemediateWorker(backend, supervisor, () => health.suspectQueue());
  const health = startHealthWorker(backend, supervisor, remediate);
  const poll = startPollWorker(backend, supervisor);
  const inquire = startInquiryWorker(() => supervisor.sessions.byCluster.values(), backend.log);

  return {
    async stop(): Promise<void> {
      await health.stop();
      await inquire.stop();
      await remediate.stop();
      await Promise.all([poll.stop(), supervisor.stop()]);
      await dropQueues(supervisor.workerId);
    },
  };
}
