import type { Instant, Labels, Mode } from "../core/model/basics.ts";
import type { ObservationMethod, ProviderName } from "../providers/contract.ts";
import { type ClusterLifecycle, lifecycleOf } from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { countRows, type Reader } from "./reader.ts";
import { allOf, type Filter, given, instantOf } from "./sql.ts";

/** A registration without its credentials. */
export interface RegistrationView {
  id: number;
  name: string;
  provider: ProviderName;
  management: boolean;
  server: string;
  namespace: string | null;
  apiVersion: string | null;
  mode: Mode;
  labels: Labels;
  method: ObservationMethod;
  pollIntervalSeconds: number;
  version: number;
  guardEnabled: boolean;
  watchdogReporting: boolean | null;
  lifecycle: ClusterLifecycle;
  createdAt: Instant;
  discoveredAt: Instant | null;
  problem: string | null;
  ownerId: string | null;
}

/** Removed ones are found only by id. */
export type RegistrationFilter = Filter<{
  ids: number[];
  name: string;
  server: string;
  broken: true;
  afterName: string;
  limit: number;
}>;

export function readRegistrations(read: Reader, filter: RegistrationFilter): Promise<RegistrationView[]> {
  return read(Prisma.sql`
    SELECT r.id, name, provider, management, server, namespace, api_version AS "apiVersion", mode, labels, method,
      poll_interval_seconds AS "pollIntervalSeconds", ${lifecycleOf("r")} AS lifecycle, problem, owner_id AS "ownerId",
      ${instantOf("created_at")} AS "createdAt", ${instantOf("discovered_at")} AS "discoveredAt", version,
      guard AS "guardEnabled", CASE WHEN EXISTS (
        SELECT FROM clusters c WHERE c.registration_id = r.id AND c.guard AND c.mode <> 'OBSERVE' AND c.removed_at IS NULL
      ) THEN watchdog -> 'reporting' END AS "watchdogReporting"
    FROM registrations r WHERE ${allOf(
      given(filter.ids, (ids) => Prisma.sql`r.id = ANY(${ids}::int[])`) ?? Prisma.sql`removed_at IS NULL`,
      given(filter.name, (name) => Prisma.sql`name = ${name}`),
      given(filter.server, (server) => Prisma.sql`server = ${server}`),
      given(filter.broken, () => Prisma.sql`problem IS NOT NULL`),
      given(filter.afterName, (name) => Prisma.sql`name > ${name}`),
    )}
    ORDER BY name LIMIT ${filter.limit ?? null}::int`);
}

export function countRegistrations(read: Reader): Promise<number> {
  return countRows(read, Prisma.sql`registrations WHERE removed_at IS NULL`);
}
