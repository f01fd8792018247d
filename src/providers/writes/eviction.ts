import { z } from "zod";
import type { Blocker } from "../../core/model/remediation.ts";
import { matchesSelector } from "../../core/selector.ts";
import { listed, sentence } from "../../core/words.ts";
import type { KubeClient } from "../../kube/client.ts";
import { isKubeError, type KubeError } from "../../kube/errors.ts";
import { listAll, type RawObject } from "../../kube/list.ts";
import { selectorSchema } from "../../manifests/schema/selector.ts";
import { dig } from "../objects/fields.ts";
import { collectionPath, objectPath, type Resource } from "../resource.ts";
import { type DrainedPod, PODS } from "./pods.ts";

export const DISRUPTION_BUDGETS: Resource = {
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  plural: "poddisruptionbudgets",
};

/** `retry`: the Pod that was listed is not there any longer, though another of its name may be. */
export type Eviction = { kind: "evicted" | "retry" } | { kind: "refused"; blocker: Blocker };

/** Throws only for what would fail every eviction. What stops one Pod must not stop the others. */
export async function evict(client: KubeClient, pod: DrainedPod, signal: AbortSignal): Promise<Eviction> {
  const { namespace, name, uid } = pod;
  const metadata = { namespace, name };
  // A StatefulSet gives the name to a new Pod, which may be on a healthy Node.
  const body = { apiVersion: "policy/v1", kind: "Eviction", metadata, deleteOptions: { preconditions: { uid } } };
  try {
    // A retry must wait for the next round, which checks again that the eviction is still right.
    await client.create(`${objectPath(PODS, namespace, name)}/eviction`, body, { signal, retry: false });
    return { kind: "evicted" };
  } catch (error) {
    if (isKubeError(error, "conflict") || (isKubeError(error, "notFound") && error.objectName === name))
      return { kind: "retry" };
    if (!isKubeError(error) || !concernsOnePod(error)) throw error;
    return {
      kind: "refused",
      blocker: { pod: `${namespace}/${name}`, ...(await causeOf(error, client, pod, signal)) },
    };
  }
}

function concernsOnePod({ kind, message, causes, retryAfterMs }: KubeError): boolean {
  // An admission webhook or a budget may answer 403 or 429 too, so these are told from RBAC and from an overload.
  if (kind === "permission") return !message.includes('cannot create resource "pods/eviction"');
  if (kind === "throttled") return causes.length > 0 || retryAfterMs === null;
  return kind === "server" || kind === "invalid" || kind === "notFound";
}

async function causeOf(
  error: KubeError,
  client: KubeClient,
  pod: DrainedPod,
  signal: AbortSignal,
): Promise<Omit<Blocker, "pod">> {
  const cause = (reason: string): string | undefined => error.causes.find((each) => each.reason === reason)?.message;
  const ofBudget = cause("DisruptionBudget");
  if (ofBudget !== undefined) {
    return { budgets: /^The disruption budget (\S+)/.exec(ofBudget)?.slice(1) ?? [], reason: sentence(ofBudget) };
  }
  if (cause("NamespaceTerminating") !== undefined) {
    return { budgets: [], reason: "Its namespace is being deleted, which will delete the Pod." };
  }
  if (!error.message.includes("more than one PodDisruptionBudget"))
    return { budgets: [], reason: sentence(error.message) };
  const budgets = await budgetsOver(client, pod, signal);
  const named = budgets.length > 1 ? `The disruption budgets ${listed(budgets)}` : "Several disruption budgets";
  return { budgets, reason: `${named} select it, and Kubernetes evicts no Pod that has more than one.` };
}

/** The server's answer does not name them. Without the right to list them, the Pod is still named. */
async function budgetsOver(client: KubeClient, pod: DrainedPod, signal: AbortSignal): Promise<string[]> {
  const labels = z.record(z.string(), z.string()).safeParse(pod.labels).data ?? {};
  const parse = (budget: RawObject): string | undefined => {
    const selector = selectorSchema.safeParse(dig(budget, "spec", "selector")).data;
    return selector && matchesSelector(selector, labels) ? budget.metadata.name : undefined;
  };
  try {
    const { items } = await listAll(
      client,
      { path: collectionPath(DISRUPTION_BUDGETS, pod.namespace), parse },
      { signal },
    );
    return [...items.values()];
  } catch (error) {
    if (isKubeError(error, "permission")) return [];
    throw error;
  }
}
