import { z } from "zod";
import { countRegistrations, type RegistrationView, readRegistrations } from "../../store/registration-reads.ts";
import { type ReadContext, readerOf, requireFleetRole, scopeOf } from "../caller.ts";
import { type Page, type PageArguments, readPage } from "../paging.ts";

// A registration spans clusters, so it is shown only to those who may see them all.

export function pageRegistrations(context: ReadContext, page: PageArguments): Promise<Page<RegistrationView>> {
  requireFleetRole(context.caller, "VIEWER");
  const read = readerOf(context);
  return readPage(page, {
    key: z.string(),
    keyOf: ({ name }: RegistrationView) => name,
    read: (afterName, limit) => readRegistrations(read, { afterName, limit }),
    count: () => countRegistrations(read),
  });
}

const LISTED_BROKEN = 20;

export async function brokenRegistrations(context: ReadContext): Promise<RegistrationView[]> {
  if (scopeOf(context.caller, "VIEWER").kind !== "fleet") return [];
  return readRegistrations(readerOf(context), { broken: true, limit: LISTED_BROKEN });
}

export async function findRegistration(context: ReadContext, name: string): Promise<RegistrationView | null> {
  requireFleetRole(context.caller, "VIEWER");
  return (await readRegistrations(readerOf(context), { name }))[0] ?? null;
}

export async function registrationsById(context: ReadContext, ids: number[]): Promise<RegistrationView[]> {
  return scopeOf(context.caller, "VIEWER").kind === "fleet" ? readRegistrations(readerOf(context), { ids }) : [];
}
