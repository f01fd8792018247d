import type { ClusterOfNodes } from "./nodes.ts";

const TICK_MS = 50;

/** Has every kubelet report once in each period, spread evenly over time and clusters. Returns what stops it. */
export function startHeartbeats(clusters: () => ClusterOfNodes[], periodSeconds: number): () => void {
  const periodMs = periodSeconds * 1000;
  let round: { cluster: ClusterOfNodes; node: string; share: number }[] = [];
  let beganAt = -Infinity;
  const timer = setInterval(() => {
    const elapsed = (performance.now() - beganAt) / periodMs;
    for (let next = round.at(-1); next && next.share <= elapsed; next = round.at(-1)) {
      round.pop();
      next.cluster.heartbeat(next.node);
    }
    if (elapsed < 1 && round.length > 0) return;
    beganAt = performance.now();
    round = clusters()
      .flatMap((cluster, position, { length: count }) =>
        cluster.machines().map((node, index, { length }) => ({
          cluster,
          node,
          share: (index + (position + 1) / count) / length,
        })),
      )
      .sort((a, b) => b.share - a.share);
  }, TICK_MS);
  return () => clearInterval(timer);
}
