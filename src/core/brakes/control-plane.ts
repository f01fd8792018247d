import type { Quorum } from "../model/memory.ts";
import { ALERT_FOR_CLUSTER, type AlertRule, type Brake, type Braking, type Peer } from "./brake.ts";

const CODE = "CONTROL_PLANE_QUORUM";
const ALERT: AlertRule = { ...ALERT_FOR_CLUSTER, name: "QuorumAtRisk" };

const WORDS: Record<Quorum, { sole: string; member: string }> = {
  controlPlane: { sole: "the only replica of an initialised control plane", member: "control-plane Machine" },
  etcd: { sole: "the only etcd member of an initialised cluster", member: "etcd member" },
};

export const controlPlaneBrake: Brake<"CONTROL_PLANE_QUORUM"> = {
  asked: ["start", "write"],
  codes: {
    CONTROL_PLANE_QUORUM: { override: "admin", withdrawsMark: true, queues: false, lasts: "passing", preview: "held" },
  },
  check({ plan, controlPlane: view }) {
    if (view === null || !plan.settings.brakes.controlPlane.enabled) return null;
    for (const quorum of view.initialised ? view.quorums : []) {
      const hold = holdFor(quorum, view.peers);
      if (hold !== null) return hold;
    }
    if (!view.otherRepair && !view.peers.some((peer) => peer.disrupted)) return null;
    return {
      code: CODE,
      message: "Another control-plane Machine is being repaired, updated or deleted.",
      untilAt: null,
      endsWhen: "That repair, update or deletion ends.",
      alert: { ...ALERT, afterSeconds: 3600 },
    };
  },
};

function holdFor(quorum: Quorum, peers: Peer[]): Braking | null {
  const members = peers.filter((peer) => peer.quorums.includes(quorum));
  if (members.filter((peer) => peer.healthy).length > members.length / 2) return null;
  const { sole, member } = WORDS[quorum];
  const [message, endsWhen] =
    members.length === 0
      ? [`It is ${sole}.`, "Another replica joins, or a person mends this one."]
      : [
          `Without it, the healthy ${member}s would not be a majority.`,
          `Another ${member} recovers, or a person restores the quorum.`,
        ];
  return { code: CODE, message, untilAt: null, endsWhen, alert: ALERT };
}
