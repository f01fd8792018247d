import { type Db, inTransaction } from "../store/database.ts";
import { claimClusters, claimRegistrations, releaseLeases } from "../store/leases.ts";
import { bumpRevision } from "../store/revisions.ts";
import { type LeaseOwner, loadLeaseOwners } from "../store/watching/roster.ts";
import type { Backend } from "../services/context.ts";
import { placeOver } from "./placement.ts";

type Dependencies = Pick<Backend, "database" | "broker">;

export interface Share {
  registrations: number[];
  clusters: number[];
}

export interface Rebalance {
  /** Placed on this worker, and held by no live one. */
  claim: Share;
  /** Held by this worker, and placed on another. */
  release: Share;
}

export async function planRebalance(db: Db, workerId: string, workers: string[]): Promise<Rebalance> {
  const { registrations, clusters } = await loadLeaseOwners(db);
  const placed = placeOver(workers);
  const share = (belongs: (holding: LeaseOwner) => boolean): Share => ({
    registrations: registrations.filter(belongs).map(({ id }) => id),
    clusters: clusters.filter(belongs).map(({ id }) => id),
  });
  return {
    claim: share(({ id, ownerId }) => placed(id) === workerId && (ownerId === null || !workers.includes(ownerId))),
    release: share(({ id, ownerId }) => ownerId === workerId && placed(id) !== workerId),
  };
}

function sizeOf(share: Share): number {
  return share.registrations.length + share.clusters.length;
}

/** Returns whether the whole share was taken. */
export async function claimShare(dependencies: Dependencies, workerId: string, share: Share): Promise<boolean> {
  if (sizeOf(share) === 0) return true;
  return await inTransaction(dependencies.database, async (tx) => {
    const registrations = await claimRegistrations(tx, workerId, share.registrations);
    const taken = registrations + (await claimClusters(tx, workerId, share.clusters));
    // An earlier owner that was only frozen learns of its loss this way.
    if (taken > 0) await bumpRevision(tx, "clusters");
    return taken === sizeOf(share);
  });
}

export async function releaseShare(dependencies: Dependencies, workerId: string, share: Share): Promise<void> {
  if (sizeOf(share) === 0) return;
  await inTransaction(dependencies.database, async (tx) => {
    await releaseLeases(tx, workerId, share);
    await bumpRevision(tx, "clusters");
  });
  dependencies.broker.wakeups.send("workers");
}
