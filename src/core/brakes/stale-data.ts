import { ALERT_FOR_MACHINE, type Brake, type Braking } from "./brake.ts";

export const STALE_VIEW: Braking = {
  code: "STALE_DATA",
  message: "Our view of the cluster is stale.",
  untilAt: null,
  endsWhen: "The cluster has been read in full again.",
  alert: null,
};

export const staleDataBrake: Brake<"STALE_DATA"> = {
  asked: ["start", "write"],
  codes: { STALE_DATA: { override: "never", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check({ fresh, observation }) {
    if (!fresh) return STALE_VIEW;
    if (observation.node.kind !== "unconfirmed") return null;
    return {
      code: "STALE_DATA",
      message: "Its Node is missing or malformed, and Kubernetes has not confirmed that it is deleted.",
      untilAt: null,
      endsWhen: "The Node can be read, or is confirmed deleted.",
      alert: { ...ALERT_FOR_MACHINE, afterSeconds: 600 },
    };
  },
};
