import { findReplay } from "../../src/services/replays/requests.ts";
import { findRollout } from "../../src/services/rollouts/read.ts";
import type { Area } from "../area.ts";
import { isUuid } from "../ids.ts";
import { deliveryResolvers } from "./deliveries.ts";
import { previewResolvers } from "./previews.ts";
import { replayResolvers } from "./replays.ts";
import { rolloutResolvers } from "./rollouts.ts";

export const rollouts: Area = {
  resolvers: [previewResolvers, replayResolvers, rolloutResolvers, deliveryResolvers],
  nodes: {
    Rollout: async (context, key) => (isUuid(key) ? findRollout(context, key) : null),
    Replay: async (context, key) => (isUuid(key) ? findReplay(context, key) : null),
  },
};
