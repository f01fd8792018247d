import { z } from "zod";
import { countOpenAlerts } from "../../store/receivers/alerts.ts";
import {
  countDeliveries,
  type Delivery,
  type DeliveryFilter,
  readDeliveries,
} from "../../store/receivers/deliveries.ts";
import { listReceivers, type Receiver } from "../../store/receivers/receivers.ts";
import { type ReadContext, readerOf, requireFleetRole, scopeOf } from "../caller.ts";
import type { Backend } from "../context.ts";
import { type Page, type PageArguments, pageOfList, readPage } from "../paging.ts";

// A receiver's deliveries are about any cluster, so only those who may see the whole fleet see them.
function seesReceivers({ caller }: Pick<ReadContext, "caller">): boolean {
  return scopeOf(caller, "VIEWER").kind === "fleet";
}

export async function pageReceivers(context: ReadContext, page: PageArguments): Promise<Page<Receiver>> {
  requireFleetRole(context.caller, "VIEWER");
  return pageOfList(page, await listReceivers(readerOf(context)), ({ name }) => name);
}

export async function findReceiver(
  context: ReadContext,
  key: { id: string } | { name: string },
): Promise<Receiver | null> {
  if (!seesReceivers(context)) return null;
  const receivers = await listReceivers(readerOf(context));
  return receivers.find(({ id, name }) => ("id" in key ? id === key.id : name === key.name)) ?? null;
}

export function pageDeliveries(
  context: ReadContext,
  filter: DeliveryFilter,
  page: PageArguments,
): Promise<Page<Delivery>> {
  requireFleetRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage(page, {
    key: z.int().min(0),
    keyOf: ({ id }) => id,
    read: (before, limit) => readDeliveries(read, filter, before, limit),
    count: () => countDeliveries(read, filter),
  });
}

export async function findDelivery(context: ReadContext, id: number): Promise<Delivery | null> {
  if (!seesReceivers(context)) return null;
  return (await readDeliveries(readerOf(context), { ids: [id] }, null, 1))[0] ?? null;
}

export function countFiring(context: Pick<Backend, "database">, receiver: Receiver): Promise<number> {
  return countOpenAlerts(readerOf(context), receiver.id);
}
