import type { Delivery } from "../../src/store/receivers/deliveries.ts";
import type { Receiver, ReceiverFilter } from "../../src/store/receivers/receivers.ts";

export type ReceiverSource = Receiver;
export type ReceiverFilterSource = ReceiverFilter;
export type ReceiverDeliverySource = Delivery;
