import type { Decision } from "../model/verdict.ts";
import { ALERT_FOR_CLUSTER, ALERT_FOR_MACHINE, type Brake, type Braking, type Situation } from "./brake.ts";

/** Long enough for a drain. A removal that takes longer has been abandoned, and has left its taint behind. */
const LEAVING_ALERT_SECONDS = 1800;

/** The verdict rests on a Node that may be another Machine's, or on the lack of one that may be there. */
export const nodePairingBrake: Brake<"NODE_PAIRING"> = {
  asked: ["start", "write"],
  codes: { NODE_PAIRING: { override: "admin", withdrawsMark: true, queues: false, lasts: "passing", preview: "held" } },
  check({ observation }) {
    const doubt = observation.machine.pairingDoubt;
    if (doubt === undefined) return null;
    return {
      code: "NODE_PAIRING",
      message: `It is not certain which Node is this Machine's. ${doubt}`,
      untilAt: null,
      endsWhen:
        "Names and provider IDs agree on which Node is this Machine's, as after deleting the stray Node or Machine.",
      alert: ALERT_FOR_CLUSTER,
    };
  },
};

export function leavingHold({ message }: Situation["lifecycle"]): Braking {
  const endsWhen = "The Node is gone, or is no longer marked for removal.";
  const alert = { ...ALERT_FOR_MACHINE, afterSeconds: LEAVING_ALERT_SECONDS };
  return { code: "LEAVING", message, untilAt: null, endsWhen, alert };
}

/** Whoever is removing the Node will remove its Machine too, and a repair would bring a replacement that is not wanted. */
export const leavingBrake: Brake<"LEAVING"> = {
  asked: ["start", "write"],
  // A remediator may delete the Node itself, so the repair withdraws only on a removal taint, by a test of its own.
  codes: { LEAVING: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check: ({ lifecycle }) => (lifecycle.phase === "LEAVING" ? leavingHold(lifecycle) : null),
};

/** New Machines time out one by one, so the first of a batch that all fail alike would look like a lone fault. */
export const joiningBrake: Brake<"JOINING"> = {
  asked: ["start"],
  codes: { JOINING: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check({ batchDueAt }) {
    if (batchDueAt === null) return null;
    return {
      code: "JOINING",
      message: "Other new Machines are about to time out too, which would make an outage.",
      untilAt: batchDueAt,
      endsWhen: "They come up or time out.",
      alert: null,
    };
  },
};

export const waitsForBatch = ({ holds }: Decision): boolean => holds.some(({ code }) => code === "JOINING");
