import type { Braking, Situation } from "./brake.ts";

export const STALE_VIEW: Braking = {
  code: "STALE_DATA",
  message: "Our view of the cluster is stale.",
  untilAt: null,
  endsWhen: "The cluster has been read in full again.",
  alert: null,
};

export function staleData({ fresh, observation }: Situation): Braking | null {
  if (!fresh) return STALE_VIEW;
  if (observation.node.kind !== "unconfirmed") return null;
  return {
    code: "STALE_DATA",
    message: "Its Node is missing from our view or malformed, and no live read has settled that.",
    untilAt: null,
    endsWhen: "The Node can be read, or is confirmed deleted.",
    alert: { group: null, afterSeconds: 600 },
  };
}
