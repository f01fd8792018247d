import { ALERT_FOR_CLUSTER, type Braking, type Situation } from "./brake.ts";

const CODE = "CONTROL_PLANE_QUORUM";

export function controlPlane({ plan, controlPlane: view }: Situation): Braking | null {
  if (view === null || !plan.settings.brakes.controlPlane.enabled) return null;
  const members = view.peers.filter((peer) => peer.member);
  if (view.initialised && members.length === 0) {
    return {
      code: CODE,
      message: "It is the only replica of an initialised control plane.",
      untilAt: null,
      endsWhen: "Another replica joins, or a person mends this one.",
      alert: ALERT_FOR_CLUSTER,
    };
  }
  if (view.initialised && members.filter((peer) => peer.healthy).length <= members.length / 2) {
    return {
      code: CODE,
      message: "Without it, the healthy control-plane Machines would not be a majority.",
      untilAt: null,
      endsWhen: "Another control-plane Machine recovers, or a person restores the quorum.",
      alert: ALERT_FOR_CLUSTER,
    };
  }
  if (!view.otherRepair && !view.peers.some((peer) => peer.deleting)) return null;
  return {
    code: CODE,
    message: "Another control-plane Machine is being repaired or deleted.",
    untilAt: null,
    endsWhen: "That repair or deletion ends.",
    alert: { ...ALERT_FOR_CLUSTER, afterSeconds: 3600 },
  };
}
