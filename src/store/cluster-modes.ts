import {
  byPrecedence,
  type ClusterMode,
  type ClusterModeSpec,
  decidingMode,
  inheritedMode,
} from "../core/cluster-mode.ts";
import type { Labels, Mode } from "../core/model/basics.ts";
import type { Db } from "./database.ts";
import { fromJson, jsonText, toJson } from "./json.ts";

/** What a cluster's mode is worked out from, and what was last worked out. */
export interface ModeInputs {
  id: number;
  name: string;
  namespace: string;
  labels: Labels;
  mode: Mode;
  ownMode: Mode | null;
  clusterModeName: string | null;
  registration: { name: string; mode: Mode };
}

/** In the order of precedence. */
export async function listClusterModes(db: Db): Promise<ClusterMode[]> {
  const rows = await db.clusterMode.findMany();
  return byPrecedence(rows.map(({ name, spec }) => ({ name, spec: fromJson<ClusterModeSpec>(spec) })));
}

export async function saveClusterMode(tx: Db, name: string, spec: ClusterModeSpec | null): Promise<void> {
  if (spec === null) await tx.clusterMode.delete({ where: { name } });
  else
    await tx.clusterMode.upsert({
      where: { name },
      create: { name, spec: toJson(spec) },
      update: { spec: toJson(spec) },
    });
}

/** Of one registration's clusters, or of all. */
export async function listModeInputs(db: Db, registrationId?: number): Promise<ModeInputs[]> {
  const own = { id: true, name: true, namespace: true, labels: true, mode: true, ownMode: true, clusterModeName: true };
  return fromJson<ModeInputs[]>(
    await db.cluster.findMany({
      where: { registrationId, removedAt: null },
      select: { ...own, registration: { select: { name: true, mode: true } } },
      orderBy: { id: "asc" },
    }),
  );
}

/** The clusters whose stored mode is not what `ranked` and their own settings give, as they should be. */
export function changedModes(ranked: readonly ClusterMode[], clusters: readonly ModeInputs[]): ModeInputs[] {
  return clusters.flatMap((cluster) => {
    const selecting = decidingMode(ranked, cluster.labels);
    const mode = cluster.ownMode ?? inheritedMode(cluster.registration.mode, selecting?.spec ?? null);
    const clusterModeName = selecting?.name ?? null;
    const same = mode === cluster.mode && clusterModeName === cluster.clusterModeName;
    return same ? [] : [{ ...cluster, mode, clusterModeName }];
  });
}

export async function writeModes(
  tx: Db,
  clusters: readonly Pick<ModeInputs, "id" | "mode" | "clusterModeName">[],
): Promise<void> {
  if (clusters.length === 0) return;
  const ids = clusters.map(({ id }) => id);
  const rows = clusters.map(({ id, mode, clusterModeName }) => ({ id, mode, clusterModeName }));
  await tx.$executeRaw`SELECT FROM clusters WHERE id = ANY(${ids}::int[]) ORDER BY id FOR NO KEY UPDATE`;
  await tx.$executeRaw`
    UPDATE clusters c SET mode = given.mode, cluster_mode_name = given."clusterModeName"
    FROM jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (id int, mode text, "clusterModeName" text)
    WHERE c.id = given.id`;
}
