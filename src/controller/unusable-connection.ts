import type { ClusterFeed, Connection } from "../providers/contract.ts";

/** Stands in for a connection that cannot be made, so that its clusters are recorded as unreachable, with the reason. */
export function unusableConnection(reason: string): Connection {
  const sinceAt = Date.now();
  return {
    guard: null,
    follow(_cluster, _method, listener): ClusterFeed {
      let stopped = false;
      return {
        repeat(): void {
          if (!stopped) listener({ kind: "lost", reason, sinceAt });
        },
        poll: () => Promise.resolve(),
        lastContactAt: () => null,
        reread: () => Promise.reject(new Error(reason)),
        inquire: () => Promise.reject(new Error(reason)),
        stop(): void {
          stopped = true;
        },
      };
    },
    divide: () => undefined,
    poll: () => Promise.resolve(),
    serverClock: () => null,
    close: () => undefined,
  };
}
