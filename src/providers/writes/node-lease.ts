import type { KubeClient } from "../../kube/client.ts";
import { isKubeError } from "../../kube/errors.ts";
import { dig, digText } from "../objects/fields.ts";
import { collectionPath, LEASES, NODE_LEASE_NAMESPACE, NODES, objectPath, servedGroups } from "../resource.ts";
import { FIELD_MANAGER } from "../tags.ts";
import type { LiveNode } from "./live-machine.ts";

// medik8s's operators take a Node's lease before they drain or repair it, and leave it alone while another has it.
// A role with no rights on leases does without them, which the permission check reports.

const HOLDER = "Fleetmedic";
/** Renewed while a request is open, so that it soon frees the Node if Fleetmedic is gone. */
const LEASE_SECONDS = 600;

/** Who else holds the Node's lease now; null for nobody. */
export async function otherLeaseHolder(node: LiveNode, signal: AbortSignal): Promise<string | null> {
  return otherHolderOf(node, await readLease(node, signal));
}

/** One that another holds is left to them: the caller has already decided to go on in spite of it. */
export async function takeLease(node: LiveNode, signal: AbortSignal): Promise<void> {
  const lease = await readLease(node, signal);
  if (otherHolderOf(node, lease) === null) await writeLease(node, lease, signal);
}

export async function renewLease(node: LiveNode, signal: AbortSignal): Promise<void> {
  const lease = await readLease(node, signal);
  if (isOurs(lease) && msLeft(node, lease) < (LEASE_SECONDS * 1000) / 2) await writeLease(node, lease, signal);
}

/** Fails with a conflict if the lease has changed since it was read. */
async function writeLease(node: LiveNode, lease: unknown, signal: AbortSignal): Promise<void> {
  const { client, read } = node;
  // A MicroTime has exactly six decimals.
  const now = new Date(node.now()).toISOString().replace("Z", "000Z");
  const acquired = isOurs(lease) ? {} : { holderIdentity: HOLDER, acquireTime: now };
  const spec = { ...acquired, leaseDurationSeconds: LEASE_SECONDS, renewTime: now };
  const { name, uid } = read.value;
  const ownerReferences = [{ apiVersion: NODES.apiVersion, kind: NODES.kind, name, uid }];
  const options = { query: { fieldManager: FIELD_MANAGER }, signal };
  try {
    if (lease === null) {
      const metadata = { name: leaseName(node), ownerReferences };
      const body = { apiVersion: LEASES.apiVersion, kind: LEASES.kind, metadata, spec };
      await client.create(collectionPath(LEASES, NODE_LEASE_NAMESPACE), body, options);
    } else {
      await client.patch(pathOf(node), "merge", { metadata: { ...versionOf(lease), ownerReferences }, spec }, options);
    }
  } catch (error) {
    // medik8s makes the namespace, so without it there is nobody to keep away.
    if (!isKubeError(error, "permission") && !(lease === null && isKubeError(error, "notFound"))) throw error;
  }
}

export async function releaseLease(node: LiveNode, signal: AbortSignal): Promise<void> {
  const lease = await readLease(node, signal);
  if (!isOurs(lease)) return;
  await node.client
    .deleteIfPresent(pathOf(node), { preconditions: versionOf(lease) }, { signal })
    .catch((error: unknown) => {
      // It runs out by itself.
      if (!isKubeError(error, "permission")) throw error;
    });
}

async function readLease(node: LiveNode, signal: AbortSignal): Promise<unknown> {
  try {
    return await node.client.get(pathOf(node), { signal });
  } catch (error) {
    if (isKubeError(error, "permission", "notFound")) return null;
    if (isKubeError(error, "server") && !(await servesLeases(node.client, signal))) return null;
    throw error;
  }
}

/** Cluster API's in-memory API server has no leases, and answers 500 for whatever it lacks. */
async function servesLeases(client: KubeClient, signal: AbortSignal): Promise<boolean> {
  return (await servedGroups(client, signal)).some((group) => LEASES.apiVersion.startsWith(`${group}/`));
}

function otherHolderOf(node: LiveNode, lease: unknown): string | null {
  if (isOurs(lease) || msLeft(node, lease) <= 0) return null;
  return digText(lease, "spec", "holderIdentity") || "An unnamed holder";
}

function isOurs(lease: unknown): boolean {
  return digText(lease, "spec", "holderIdentity") === HOLDER;
}

/** medik8s takes a lease that lacks either field for expired. */
function msLeft(node: LiveNode, lease: unknown): number {
  const renewedAt = Date.parse(digText(lease, "spec", "renewTime") ?? "");
  const seconds = dig(lease, "spec", "leaseDurationSeconds");
  return typeof seconds === "number" && Number.isFinite(renewedAt) ? renewedAt + seconds * 1000 - node.now() : 0;
}

function versionOf(lease: unknown): { resourceVersion: string | null } {
  return { resourceVersion: digText(lease, "metadata", "resourceVersion") };
}

function leaseName({ read }: LiveNode): string {
  return `node-${read.value.name}`;
}

function pathOf(node: LiveNode): string {
  return objectPath(LEASES, NODE_LEASE_NAMESPACE, leaseName(node));
}
