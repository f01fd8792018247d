import { ALERT_FOR_CLUSTER, type Braking, type Situation } from "./brake.ts";

/** Long enough for a drain. A removal that takes longer has been abandoned, and has left its taint behind. */
const LEAVING_ALERT_SECONDS = 1800;

/** The verdict rests on a Node that may be another Machine's, or on the lack of one that may be there. */
export function nodePairing({ observation }: Situation): Braking | null {
  const doubt = observation.machine.pairingDoubt;
  if (doubt === undefined) return null;
  return {
    code: "NODE_PAIRING",
    message: `It is not certain which Node is this Machine's. ${doubt}`,
    untilAt: null,
    endsWhen: "The Machine alone names the Node that has its provider ID, or the stray Node or Machine is deleted.",
    alert: ALERT_FOR_CLUSTER,
  };
}

/** Whoever is removing the Node will remove its Machine too, and a repair would bring a replacement that is not wanted. */
export function leaving({ lifecycle }: Situation): Braking | null {
  if (lifecycle.phase !== "LEAVING") return null;
  return {
    code: "LEAVING",
    message: lifecycle.message,
    untilAt: null,
    endsWhen: "The Node is gone, or is no longer marked for removal.",
    alert: { group: null, afterSeconds: LEAVING_ALERT_SECONDS },
  };
}

/** New Machines time out one by one, so the first of a batch that all fail alike would look like a lone fault. */
export function joining({ batchDueAt }: Situation): Braking | null {
  if (batchDueAt === null) return null;
  return {
    code: "JOINING",
    message: "Other new Machines are about to time out too, and if they do it is an outage.",
    untilAt: batchDueAt,
    endsWhen: "They come up or time out.",
    alert: null,
  };
}
