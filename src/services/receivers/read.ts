import { z } from "zod";
import { countOpenAlerts } from "../../store/receivers/alerts.ts";
import {
  countDeliveries,
  type Delivery,
  type DeliveryFilter,
  readDeliveries,
} from "../../store/receivers/deliveries.ts";
import { listReceivers, type Receiver } from "../../store/receivers/receivers.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";
import { reachesReceiver } from "./access.ts";

async function visibleReceivers(context: ReadContext): Promise<Receiver[]> {
  requireRole(context.caller, "VIEWER");
  return (await listReceivers(readerOf(context))).filter((each) => reachesReceiver(context.caller, "VIEWER", each));
}

/** Narrows a filter to the deliveries to receivers that the caller may see. */
async function visible(context: ReadContext, filter: DeliveryFilter): Promise<DeliveryFilter> {
  if (requireRole(context.caller, "VIEWER").kind === "fleet") return filter;
  return { ...filter, among: (await visibleReceivers(context)).map(({ id }) => id) };
}

export async function pageReceivers(context: ReadContext, page: PageArguments): Promise<Page<Receiver>> {
  return pageOfList(page, await visibleReceivers(context), ({ name }) => name);
}

export async function findReceiver(
  context: ReadContext,
  key: { id: string } | { name: string },
): Promise<Receiver | null> {
  const receivers = await visibleReceivers(context);
  return receivers.find(({ id, name }) => ("id" in key ? id === key.id : name === key.name)) ?? null;
}

export async function pageDeliveries(
  context: ReadContext,
  wanted: DeliveryFilter,
  page: PageArguments,
): Promise<Page<Delivery>> {
  const filter = await visible(context, wanted);
  const read = readerOf(context);
  return readPage(page, {
    key: z.int().min(0),
    keyOf: ({ id }) => id,
    read: (before, limit) => readDeliveries(read, filter, before, limit),
    count: () => countDeliveries(read, filter),
  });
}

export async function findDelivery(context: ReadContext, id: number): Promise<Delivery | null> {
  return (await readDeliveries(readerOf(context), await visible(context, { ids: [id] }), null, 1))[0] ?? null;
}

export function countFiring(context: Pick<Backend, "database">, receiver: Receiver): Promise<number> {
  return countOpenAlerts(readerOf(context), receiver.id);
}
