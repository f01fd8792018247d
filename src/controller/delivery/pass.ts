import type { FleetEvent } from "../../core/model/event.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { maySelect } from "../../core/rollout/cluster-status.ts";
import type { NativeApi, Permit } from "../../providers/cluster-api/native/api.ts";
import { type Db, inTransaction } from "../../store/database.ts";
import { appendEvents } from "../../store/event-log.ts";
import { type NativeLease, renewNativeLease } from "../../store/native-leases.ts";
import { type FleetRules, rulesFor } from "../../store/rules.ts";
import type { ManagedCluster } from "../../store/cluster-statuses.ts";
import type { Backend } from "../../services/context.ts";
import { withinWriteWindow } from "../write-window.ts";

/** One look at one management cluster, under its lease. */
export interface Pass extends Pick<Backend, "database" | "broker" | "now"> {
  lease: NativeLease;
  signal: AbortSignal;
  rules: FleetRules;
  clusters: ManagedCluster[];
  /** Connects on first use. Throws a KubeError. */
  api(): Promise<NativeApi>;
}

/** The lease, a mode or a version has changed since the pass began, so it must start again. */
export class PassOutdated extends Error {
  override name = "PassOutdated";
}

export function permitIf({ database, lease, signal }: Pass, stillRight: (db: Db) => Promise<boolean>): Permit {
  const check = async (): Promise<boolean> => (await renewNativeLease(database, lease)) && stillRight(database);
  return async (write) => {
    const checkedAt = performance.now();
    if (!(await check())) throw new PassOutdated();
    return withinWriteWindow({ checkedAt, recheck: check }, (window) => write(AbortSignal.any([signal, window])));
  };
}

export async function record(
  { database, broker, lease }: Pass,
  events: FleetEvent[],
  write: (tx: Db) => Promise<void>,
): Promise<void> {
  await inTransaction(database, async (tx) => {
    if (!(await renewNativeLease(tx, lease))) throw new PassOutdated();
    await write(tx);
    await appendEvents(tx, events);
  });
  if (events.length > 0) broker.wakeups.send("events");
}

export function versionInForce({ rules }: Pass, cluster: ManagedCluster, policyName: string): number | null {
  return rulesFor(rules, cluster).policies.find(({ name }) => name === policyName)?.version ?? null;
}

export function wantedIn({ rules }: Pass, cluster: ManagedCluster): PolicyVersion[] {
  return rulesFor(rules, cluster).policies.filter(
    ({ spec }) =>
      spec.delivery === "Native" && maySelect(spec, cluster) && !(spec.clusterClass && cluster.topology === "unknown"),
  );
}
