// Every time in these Leases is on the API server's clock, so no two machines' clocks are ever compared.
import type { Instant } from "../../core/model/basics.ts";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { dig, digText } from "../objects/fields.ts";
import { collectionPath, LEASES, objectPath } from "../resource.ts";
import { FIELD_MANAGER } from "../tags.ts";
import type { WatchdogReport } from "./contract.ts";
import { GUARD_NAMESPACE, WATCHDOG_LEASE } from "./rights.ts";

/** Short enough for a watchdog that waits only 10 s. */
export const RENEW_EVERY_MS = 2500;
const TIMEOUT_MS = 10_000;

export interface LeaseReading {
  /** Changes with each renewal. */
  version: string;
  /** Since its renewal. Infinite if it does not say. */
  ageMs: number;
  raw: unknown;
}

export interface Renewal {
  holder: string;
  durationSeconds: number;
  annotations?: Record<string, string>;
}

export function firedAnnotation(lease: string): string {
  return `fired.fleetmedic/${lease}`;
}

/** From the `Date` header of the last answer. It is this machine's time only behind a proxy that drops that header. */
export function serverTime(client: KubeClient): Instant {
  return client.serverClock ? Math.round(performance.now() + client.serverClock.leastOffset) : Date.now();
}

export async function readLease(client: KubeClient, name: string, signal?: AbortSignal): Promise<LeaseReading | null> {
  const raw = await client.find(objectPath(LEASES, GUARD_NAMESPACE, name), { signal });
  if (raw === null) return null;
  const renewedAt = Date.parse(digText(raw, "spec", "renewTime") ?? "");
  const ageMs = Number.isNaN(renewedAt) ? Infinity : serverTime(client) - renewedAt;
  return { version: digText(raw, "metadata", "resourceVersion") ?? "", ageMs, raw };
}

/** Several may renew one Lease, so this has no precondition. */
export async function renewLease(
  client: KubeClient,
  name: string,
  renewal: Renewal,
  signal: AbortSignal,
): Promise<void> {
  if (client.serverClock === null) await readLease(client, name, signal);
  const metadata = { name, annotations: renewal.annotations };
  const renewTime = new Date(serverTime(client)).toISOString().replace("Z", "000Z");
  const spec = { holderIdentity: renewal.holder, leaseDurationSeconds: renewal.durationSeconds, renewTime };
  const options = { query: { fieldManager: FIELD_MANAGER }, signal, timeoutMs: TIMEOUT_MS };
  const patch = (): Promise<unknown> =>
    client.patch(objectPath(LEASES, GUARD_NAMESPACE, name), "merge", { metadata, spec }, options);
  const lease = { apiVersion: LEASES.apiVersion, kind: LEASES.kind, metadata, spec };
  await patch().catch(async (error: unknown) => {
    if (!isKubeError(error, "notFound")) throw error;
    await client.create(collectionPath(LEASES, GUARD_NAMESPACE), lease, options).catch((failure: unknown) => {
      if (!isKubeError(failure, "conflict")) throw failure;
      return patch();
    });
  });
}

export async function deleteLease(client: KubeClient, name: string, signal: AbortSignal): Promise<void> {
  await client.deleteIfPresent(objectPath(LEASES, GUARD_NAMESPACE, name), {}, { signal, timeoutMs: TIMEOUT_MS });
}

/** `lease` is ours, where it matters whether the watchdog has fired for it. */
export async function readWatchdog(
  client: KubeClient,
  lease: string | null,
  signal?: AbortSignal,
): Promise<WatchdogReport> {
  const report = await readLease(client, WATCHDOG_LEASE, signal);
  const seconds = dig(report?.raw, "spec", "leaseDurationSeconds");
  return {
    reporting: report !== null && typeof seconds === "number" && report.ageMs < seconds * 1000,
    firedStamp: lease === null ? null : digText(report?.raw, "metadata", "annotations", firedAnnotation(lease)),
  };
}
