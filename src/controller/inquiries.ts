import type { Logger } from "pino";
import type { Inquiry } from "../core/model/remediation.ts";
import { type Repeater, repeat } from "../services/repeat.ts";
import type { ClusterSession } from "./session.ts";

const EVERY_MS = 3000;
const TIMEOUT_MS = 10_000;

/**
 * Reads the open requests of Template steps, and the Node leases that hold repairs. They are too few and too short-lived
 * for a watch on each kind, and only news reaches the engine, so a request that is merely open costs no row.
 */
export function startInquiries(sessions: ReadonlyMap<number, ClusterSession>, log: Logger): Repeater {
  // One read at a time in each cluster, so that one which hangs delays no other.
  const running = new Set<ClusterSession>();

  async function inquireAll(session: ClusterSession, inquiries: Inquiry[], stopping: AbortSignal): Promise<void> {
    for (const inquiry of inquiries) {
      if (stopping.aborted) return;
      try {
        const answer = await session.feed.inquire(inquiry, AbortSignal.timeout(TIMEOUT_MS));
        if (answer.kind !== "unchanged") session.enqueue({ kind: "inquiryAnswer", inquiry, answer });
      } catch (error) {
        const facts = { err: error, cluster: session.cluster.name, machine: inquiry.machineUid };
        log.warn(facts, `reading a repair's ${inquiry.kind} failed`);
      }
    }
  }

  return repeat({ name: "following requests and leases", everyMs: EVERY_MS, log }, (stopping) => {
    for (const session of sessions.values()) {
      const inquiries = running.has(session) ? [] : session.inquiries();
      if (inquiries.length === 0) continue;
      running.add(session);
      void inquireAll(session, inquiries, stopping).finally(() => running.delete(session));
    }
  });
}
