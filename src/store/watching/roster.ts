import type { GuardRecord } from "../../core/guard/model.ts";
import type { Instant, Labels, Mode } from "../../core/model/basics.ts";
import type { Instruction } from "../../core/model/remediation.ts";
import { type Db, installationId } from "../database.ts";
import { fromJson } from "../json.ts";
import type { Lease } from "../leases.ts";
import type { RegistrationView } from "../registration-reads.ts";

export interface LeaseOwner {
  id: number;
  ownerId: string | null;
}

type Connection = Pick<RegistrationView, "name" | "provider" | "management" | "namespace">;
type Observation = Pick<RegistrationView, "method" | "pollIntervalSeconds">;

export interface RosterRegistration extends Lease, LeaseOwner, Connection, Observation {
  sealedAccess: string;
  accessVersion: number;
  installationId: string;
  removing: boolean;
}

export interface RosterCluster extends Lease, Observation {
  registrationId: number;
  uid: string;
  name: string;
  namespace: string;
  labels: Labels;
  mode: Mode;
  removing: boolean;
  abandoned: boolean;
  guard: boolean;
  guardVersion: number;
  /** As it was when the roster was read. */
  guardRecord: GuardRecord | null;
  problem: string | null;
  observedAt: Instant | null;
}

/** One worker's clusters, and the registrations that it holds or that those clusters belong to. */
export interface Roster {
  registrations: RosterRegistration[];
  clusters: RosterCluster[];
}

export async function loadLeaseOwners(db: Db): Promise<{ registrations: LeaseOwner[]; clusters: LeaseOwner[] }> {
  const query = { where: { removedAt: null }, select: { id: true, ownerId: true } } as const;
  return { registrations: await db.registration.findMany(query), clusters: await db.cluster.findMany(query) };
}

export async function loadRoster(db: Db, workerId: string): Promise<Roster> {
  const shared = {
    id: true,
    fence: true,
    name: true,
    namespace: true,
    method: true,
    pollIntervalSeconds: true,
    removingSince: true,
  };
  const clusters = await db.cluster.findMany({
    where: { ownerId: workerId, removedAt: null },
    select: {
      ...shared,
      registrationId: true,
      uid: true,
      labels: true,
      mode: true,
      abandoned: true,
      guard: true,
      guardVersion: true,
      guardRecord: true,
      problem: true,
      observedAt: true,
    },
    orderBy: { id: "asc" },
  });
  const needed = [...new Set(clusters.map((cluster) => cluster.registrationId))];
  const registrations = await db.registration.findMany({
    where: { removedAt: null, OR: [{ ownerId: workerId }, { id: { in: needed } }] },
    select: { ...shared, ownerId: true, provider: true, management: true, sealedAccess: true, accessVersion: true },
  });
  const installation = await installationId(db);
  return fromJson<Roster>({
    registrations: registrations.map(({ removingSince, ...row }) => ({
      ...row,
      installationId: installation,
      removing: removingSince !== null,
    })),
    clusters: clusters.map(({ removingSince, observedAt, ...row }) => ({
      ...row,
      removing: removingSince !== null,
      observedAt: observedAt?.getTime() ?? null,
    })),
  });
}

export async function loadWaitingInstructions(db: Db): Promise<{ clusterId: number; instruction: Instruction }[]> {
  const rows = await db.instruction.findMany({ where: { takenAt: null }, orderBy: { createdAt: "asc" } });
  return rows.map((row) => ({
    clusterId: row.clusterId,
    instruction: { ...fromJson<Instruction>(row.instruction), id: row.id, givenAt: row.createdAt.getTime() },
  }));
}
