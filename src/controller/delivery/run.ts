import { randomUUID } from "node:crypto";
import type { KubeClient } from "../../kube/client.ts";
import { KubeError } from "../../kube/errors.ts";
import { NativeApi } from "../../providers/cluster-api/native/api.ts";
import { discoverVersion } from "../../providers/cluster-api/resources.ts";
import { clientFor } from "../../providers/credentials.ts";
import {
  findManagement,
  type NativeLease,
  releaseNativeLease,
  renewNativeLease,
  takeNativeLease,
  UNMANAGED,
} from "../../store/native-leases.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { loadManagedClusters } from "../../store/cluster-statuses.ts";
import { openAccess } from "../../services/clusters/access.ts";
import type { Backend } from "../../services/context.ts";
import { deliverToClasses } from "./classes.ts";
import { deliverToClusters } from "./clusters.ts";
import { PassOutdated, type Pass } from "./pass.ts";
import { connectionSettings } from "../../services/clusters/connection-settings.ts";

export type DeliveryDependencies = Pick<Backend, "database" | "broker" | "cipher" | "settings" | "log" | "now">;

/** `unfinished`: somebody else has the lease, or this pass has made more work. `failing`: something is worth a retry. */
export type PassResult = "settled" | "unfinished" | "failing";

const RENEW_EVERY_MS = 5000;

/** Compares one management cluster with the policies in force, and writes the difference. */
export async function deliverTo(
  dependencies: DeliveryDependencies,
  registrationId: number,
  signal: AbortSignal,
): Promise<PassResult> {
  const { database } = dependencies;
  const lease: NativeLease = { registrationId, holder: randomUUID() };
  if (!(await takeNativeLease(database, lease))) return "unfinished";
  const clients: KubeClient[] = [];
  let api: Promise<NativeApi> | undefined;
  // A slow listing must not cost the lease. A renewal that fails shows at the next write, which is then refused.
  const renewing = setInterval(() => void renewNativeLease(database, lease).catch(() => {}), RENEW_EVERY_MS);
  try {
    const pass: Pass = {
      ...dependencies,
      lease,
      signal,
      rules: await loadFleetRules(database),
      clusters: await loadManagedClusters(database, registrationId === UNMANAGED ? null : registrationId),
      api: () => (api ??= connect(dependencies, registrationId, signal, clients)),
    };
    const tasks = await deliverToClusters(pass);
    if (await deliverToClasses(pass, tasks)) return "unfinished";
    return tasks.some(({ delivery }) => delivery.state === "FAILED") ? "failing" : "settled";
  } catch (error) {
    if (error instanceof PassOutdated || signal.aborted) return "unfinished";
    throw error;
  } finally {
    clearInterval(renewing);
    for (const client of clients) client.close();
    await releaseNativeLease(database, lease);
  }
}

async function connect(
  dependencies: DeliveryDependencies,
  registrationId: number,
  signal: AbortSignal,
  opened: KubeClient[],
): Promise<NativeApi> {
  const management = await findManagement(dependencies.database, registrationId);
  if (!management?.sealedAccess) throw new PassOutdated();
  const access = openAccess(dependencies.cipher, management.sealedAccess);
  const client = clientFor(access.cluster, connectionSettings(dependencies.settings, "native delivery"));
  opened.push(client);
  const version = await discoverVersion(client);
  if (version === null) throw new KubeError("protocol", "it serves no version of Cluster API that we know");
  const api = new NativeApi(client, version, signal);
  await api.preload("MachineHealthCheck", management.namespace);
  await api.preload("Cluster", management.namespace);
  return api;
}
