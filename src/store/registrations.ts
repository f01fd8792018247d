import { type Mode, MODES } from "../core/model/basics.ts";
import { changedModes, listClusterModes, listModeInputs, writeModes } from "./cluster-modes.ts";
import type { ClusterOverrides } from "./cluster-reads.ts";
import { deriveClusterSettings } from "./cluster-settings.ts";
import type { Db } from "./database.ts";
import { toJson } from "./json.ts";
import type { RegistrationView } from "./registration-reads.ts";

// What people write of registrations and clusters. Rows are locked as workers lock them: the registration first, and
// then its clusters by id.

type Editable = "server" | "namespace" | "mode" | "labels" | "method" | "pollIntervalSeconds";
export type RegistrationSettings = Pick<RegistrationView, Editable>;
export type NewRegistration = Pick<RegistrationView, Editable | "name" | "provider" | "management">;

/** The settings that decide which permissions are needed. */
export type AccessNeeds = Pick<RegistrationView, "mode" | "method"> & { guard?: boolean };

export interface SealedAccess {
  sealed: string;
  version: number;
}

/** One person's edit at a time, so that two cannot both find a name or a server free. */
export async function lockRegistrations(tx: Db, id: number | null): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic registrations'))`;
  if (id === null) return;
  await tx.$executeRaw`SELECT FROM registrations WHERE id = ${id} FOR NO KEY UPDATE`;
  await tx.$executeRaw`SELECT FROM clusters WHERE registration_id = ${id} ORDER BY id FOR NO KEY UPDATE`;
}

/** For an edit of clusters of any registration. Discovery waits too, so no cluster comes or is relabelled meanwhile. */
export async function lockEveryRegistration(tx: Db): Promise<void> {
  await lockRegistrations(tx, null);
  await tx.$executeRaw`SELECT FROM registrations WHERE removed_at IS NULL ORDER BY id FOR NO KEY UPDATE`;
}

export async function insertRegistration(tx: Db, registration: NewRegistration, sealedAccess: string): Promise<number> {
  const data = { ...registration, labels: toJson(registration.labels), sealedAccess };
  return (await tx.registration.create({ data, select: { id: true } })).id;
}

export async function readSealedAccess(db: Db, id: number): Promise<SealedAccess | null> {
  const row = await db.registration.findUnique({ where: { id }, select: { sealedAccess: true, accessVersion: true } });
  return row?.sealedAccess ? { sealed: row.sealedAccess, version: row.accessVersion } : null;
}

/** With `sealedAccess`, its workers connect anew. */
export async function updateRegistration(
  tx: Db,
  id: number,
  settings: RegistrationSettings,
  sealedAccess: string | null,
): Promise<void> {
  const access = sealedAccess === null ? {} : { sealedAccess, accessVersion: { increment: 1 } };
  await tx.registration.update({
    where: { id },
    data: { ...settings, labels: toJson(settings.labels), version: { increment: 1 }, ...access },
  });
  await deriveClusterSettings(tx, id);
}

/** The most that a registration with these settings, or any of its clusters, asks of its credentials. */
export async function readNeeds(db: Db, registration: AccessNeeds & { id: number }): Promise<AccessNeeds> {
  const where = { registrationId: registration.id, removedAt: null };
  const own = await db.cluster.groupBy({ by: ["ownMode", "ownMethod", "guard"], where });
  const modes = [registration.mode, ...own.map(({ ownMode }) => ownMode)];
  return {
    mode: MODES.findLast((mode) => modes.includes(mode)) ?? "OBSERVE",
    guard: own.some(({ guard }) => guard),
    method: own.some(({ ownMethod }) => ownMethod === "WATCH") ? "WATCH" : registration.method,
  };
}

/** The clusters that do not follow their registration's mode. */
export function listOwnModes(
  db: Db,
  registrationId: number,
): Promise<{ namespace: string; name: string; mode: string }[]> {
  return db.cluster.findMany({
    where: { registrationId, removedAt: null, ownMode: { not: null } },
    select: { namespace: true, name: true, mode: true },
    orderBy: [{ namespace: "asc" }, { name: "asc" }],
  });
}

export async function setClusterOverrides(
  tx: Db,
  cluster: { id: number; registrationId: number },
  overrides: ClusterOverrides,
): Promise<void> {
  await tx.cluster.update({
    where: { id: cluster.id },
    data: {
      ownLabels: toJson(overrides.labels),
      ownMode: overrides.mode,
      ownMethod: overrides.method,
      ownPollIntervalSeconds: overrides.pollIntervalSeconds,
      settingsVersion: { increment: 1 },
    },
  });
  await deriveClusterSettings(tx, cluster.registrationId);
}

/** Needs `lockEveryRegistration` first. */
export async function setOwnModes(tx: Db, clusters: readonly { id: number }[], ownMode: Mode | null): Promise<void> {
  const ids = new Set(clusters.map(({ id }) => id));
  const edited = (await listModeInputs(tx)).filter(({ id }) => ids.has(id)).map((each) => ({ ...each, ownMode }));
  await tx.$executeRaw`SELECT FROM clusters WHERE id = ANY(${[...ids]}::int[]) ORDER BY id FOR NO KEY UPDATE`;
  await tx.cluster.updateMany({
    where: { id: { in: [...ids] } },
    data: { ownMode, settingsVersion: { increment: 1 } },
  });
  await writeModes(tx, changedModes(await listClusterModes(tx), edited));
}

export async function startRemovingRegistration(tx: Db, id: number, force: boolean): Promise<void> {
  await tx.$executeRaw`UPDATE registrations SET removing_since = coalesce(removing_since, now()) WHERE id = ${id}`;
  await tx.$executeRaw`
    UPDATE clusters SET removing_since = coalesce(removing_since, now()), abandoned = abandoned OR ${force}
    WHERE registration_id = ${id} AND removed_at IS NULL`;
}

export async function startRemovingCluster(tx: Db, id: number, force: boolean): Promise<void> {
  await tx.$executeRaw`
    UPDATE clusters SET removing_since = coalesce(removing_since, now()), abandoned = abandoned OR ${force}, excluded = TRUE
    WHERE id = ${id}`;
}

/** Discovery brings it back, if its Cluster object still exists. A new connection makes discovery run. */
export async function readmitCluster(tx: Db, cluster: { id: number; registrationId: number }): Promise<void> {
  await tx.cluster.update({ where: { id: cluster.id }, data: { excluded: false } });
  await tx.registration.update({ where: { id: cluster.registrationId }, data: { accessVersion: { increment: 1 } } });
}
