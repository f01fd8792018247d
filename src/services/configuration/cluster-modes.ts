import {
  byPrecedence,
  type ClusterMode,
  type ClusterModeSpec,
  decidingMode,
  isAbove,
  modeOf,
} from "../../core/cluster-mode.ts";
import { groupBy } from "../../core/lists.ts";
import { counted, listed } from "../../core/words.ts";
import type { Problem } from "../../manifests/problem.ts";
import {
  changedModes,
  listClusterModes,
  listModeInputs,
  type ModeInputs,
  saveClusterMode,
  writeModes,
} from "../../store/cluster-modes.ts";
import type { Db } from "../../store/database.ts";
import { type ReadContext, requireRole, scopeOf } from "../caller.ts";
import type { Effects } from "../change.ts";
import type { ModeChange } from "../clusters/pin-modes.ts";
import { refusal } from "../errors.ts";
import { problemAt } from "../policies/drafts.ts";
import { confines } from "../scope.ts";
import { type Entry, type ManagedKind, objectChangeOf, isAdminOver } from "./entries.ts";

/** Each is tried on a cluster whenever its labels change. */
const MAX_CLUSTER_MODES = 200;

export const CLUSTER_MODES: ManagedKind<ClusterModeSpec> = {
  kind: "ClusterMode",
  role: "ADMIN",
  mayStore: isAdminOver,
  async load(db, caller) {
    const viewed = scopeOf(caller, "VIEWER");
    return new Map(
      (await listClusterModes(db)).map(({ name, spec }) => [
        name,
        { spec, version: 0, readable: confines(viewed, spec.clusterSelector), editable: isAdminOver(caller, spec) },
      ]),
    );
  },
};

export async function readClusterModes(context: ReadContext): Promise<ClusterMode[]> {
  const scope = requireRole(context.caller, "VIEWER");
  return (await listClusterModes(context.database)).filter(({ spec }) => confines(scope, spec.clusterSelector));
}

export interface ModesPlan {
  entries: Entry<ClusterModeSpec>[];
  /** The clusters to store again, as they will be. */
  clusters: ModeInputs[];
  changes: ModeChange[];
  warnings: Problem[];
}

/** The caller may change each of these, so every cluster that they touch is in its scope. */
export async function planModes(db: Db, all: readonly Entry<ClusterModeSpec>[]): Promise<ModesPlan> {
  const entries = all.filter(({ differs }) => differs);
  if (entries.length === 0) return { entries, clusters: [], changes: [], warnings: [] };
  const kept = (await listClusterModes(db)).filter(({ name }) => !entries.some((entry) => entry.name === name));
  const ranked = byPrecedence([...kept, ...entries.flatMap(({ draft }) => draft ?? [])]);
  if (ranked.length > MAX_CLUSTER_MODES) {
    throw refusal(
      "INVALID",
      "files",
      `There would be more than ${MAX_CLUSTER_MODES} ClusterModes, which is the limit.`,
    );
  }
  const before = new Map((await listModeInputs(db)).map((cluster) => [cluster.id, cluster]));
  const clusters = changedModes(ranked, [...before.values()]);
  const changes = clusters.flatMap(({ id, name, namespace, registration, mode: to }) => {
    const from = before.get(id)?.mode ?? to;
    return from === to ? [] : { clusterId: id, clusterName: `${registration.name}/${namespace}/${name}`, from, to };
  });
  const selected = groupBy([...before.values()], ({ labels }) => decidingMode(ranked, labels)?.name);
  const warnings = entries.flatMap(({ name, draft }) => {
    if (draft === null) return [];
    const mode = modeOf(draft.spec);
    const among = (test: (cluster: ModeInputs) => boolean): string[] =>
      (selected.get(name) ?? []).filter(test).map((cluster) => cluster.name);
    const exceptions = {
      "a pinned mode outranks it": among(({ ownMode }) => ownMode !== null && ownMode !== mode),
      "the registration's mode allows less": among(
        (each) => each.ownMode === null && isAbove(mode, each.registration.mode),
      ),
    };
    return Object.entries(exceptions)
      .filter(([, names]) => names.length > 0)
      .map(([why, names]) =>
        problemAt(
          draft,
          null,
          `ClusterMode ${name} does not set the mode of ${counted(names.length, "cluster")}, where ${why}: ${listed(names, 10)}.`,
        ),
      );
  });
  return { entries, clusters, changes, warnings };
}

/** Needs `lockEveryRegistration` from before the plan was made. */
export async function storeModes(tx: Db, effects: Effects, plan: ModesPlan, reason: string): Promise<void> {
  for (const entry of plan.entries) {
    const { name, outcome, before, after } = objectChangeOf(entry);
    await saveClusterMode(tx, name, after);
    effects.audit({ subject: `clustermode/${name}`, reason, details: { outcome, before, after } });
    effects.bump("clusters");
  }
  await writeModes(tx, plan.clusters);
  for (const { clusterId, clusterName, from, to } of plan.changes) {
    effects.audit({ subject: `cluster/${clusterName}`, clusterId, reason, details: { from, to } });
    const message = `Cluster ${clusterName} was put in ${to.toLowerCase()} mode by ${effects.actor}, through a ClusterMode.`;
    effects.emit({ type: "CLUSTER_CHANGED", message, clusterId });
  }
}
