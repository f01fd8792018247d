import { mayManageReceiver } from "../../src/services/receivers/access.ts";
import {
  createReceiver,
  deleteReceiver,
  editReceiver,
  redeliver,
  testReceiver,
} from "../../src/services/receivers/manage.ts";
import {
  countFiring,
  findDelivery,
  findReceiver,
  pageDeliveries,
  pageReceivers,
} from "../../src/services/receivers/read.ts";
import type { Area } from "../area.ts";
import { globalId, keyOf } from "../ids.ts";
import { payload } from "../payload.ts";

/** Zero, which no delivery has, for a key that is not a number. */
function deliveryNumber(key: string): number {
  return /^\d{1,15}$/.test(key) ? Number(key) : 0;
}

export const receivers: Area = {
  nodes: {
    Receiver: (context, id) => findReceiver(context, { id }),
    ReceiverDelivery: (context, key) => findDelivery(context, deliveryNumber(key)),
  },
  resolvers: {
    Query: {
      receivers: (_, page, context) => pageReceivers(context, page),
      receiver: (_, { name }, context) => findReceiver(context, { name }),
      receiverDeliveries: (_, { states, ...page }, context) => pageDeliveries(context, { states }, page),
    },
    Mutation: {
      receiverCreate: (_, { input }, context) => payload(() => createReceiver(context, input)),
      receiverUpdate: (_, { input }, context) => payload(() => editReceiver(context, input)),
      receiverDelete: (_, { input }, context) => payload(() => deleteReceiver(context, input)),
      receiverTest: (_, { input }, context) => payload(() => testReceiver(context, input.name)),
      receiverRedeliver: (_, { input }, context) => {
        const ids = input.deliveryIds?.map((id) => deliveryNumber(keyOf(id, "ReceiverDelivery"))) ?? null;
        return payload(() => redeliver(context, input.name, ids));
      },
    },
    Receiver: {
      id: ({ id }) => globalId("Receiver", id),
      viewerCanEdit: (receiver, _, { caller }) => mayManageReceiver(caller, receiver),
      firingCount: (receiver, _, context) => countFiring(context, receiver),
      deliveries: ({ id }, { states, ...page }, context) => pageDeliveries(context, { receiverId: id, states }, page),
    },
    ReceiverDelivery: {
      id: ({ id }) => globalId("ReceiverDelivery", id),
      event: ({ notification }) => notification.event,
      receiver: ({ receiverId }, _, context) => findReceiver(context, { id: receiverId }),
    },
  },
};
