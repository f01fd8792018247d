import type { LabelSelector } from "../../core/model/basics.ts";
import { matchesSelector } from "../../core/selector.ts";
import { valueAt } from "../../manifests/tree.ts";
import { conditionOf, type Json, type KubeObject, notFound, StatusError, timestamp } from "./objects.ts";
import type { Store } from "./store.ts";

const GRACE_MS = 30_000;

/** No controller keeps a budget's status here: `status.disruptionsAllowed` is what someone set, less the evictions. */
export function evictPod(store: Store, namespace: string, name: string, body: unknown): Json {
  const pods = store.of("Pod");
  const pod = pods.get(namespace, name);
  if (!pod) throw notFound(pods.resource, name);
  const uid = valueAt(body, ["deleteOptions", "preconditions", "uid"]);
  if (uid && uid !== pod.metadata.uid)
    throw new StatusError(409, `Pod "${name}" has another UID than ${JSON.stringify(uid)}`);
  if (pod.metadata.deletionTimestamp === undefined) {
    const running = (pod.status?.phase ?? "Running") === "Running";
    if (running) spendBudget(store, pod);
    const node = store.of("Node").get(undefined, String(pod.spec?.nodeName));
    // A kubelet stops a Pod in no time, unless it is silent.
    if (!running || conditionOf(node, "Ready")?.status !== "Unknown") pods.remove(namespace, name);
    else pods.put({ ...pod, metadata: { ...pod.metadata, deletionTimestamp: timestamp(store.now() + GRACE_MS) } });
  }
  return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", code: 201 };
}

function spendBudget(store: Store, { metadata }: KubeObject): void {
  const budgets = store.of("PodDisruptionBudget");
  const [budget, another] = budgets.all().filter((each) => {
    const selector = each.spec?.selector as LabelSelector | undefined;
    return (
      each.metadata.namespace === metadata.namespace && selector && matchesSelector(selector, metadata.labels ?? {})
    );
  });
  if (!budget) return;
  if (another) throw new StatusError(500, "The Pod has more than one PodDisruptionBudget, so it cannot be evicted.");
  const allowed = Number(budget.status?.disruptionsAllowed ?? 0);
  if (allowed > 0)
    return void budgets.put({ ...budget, status: { ...budget.status, disruptionsAllowed: allowed - 1 } });
  const message = `The disruption budget ${budget.metadata.name} allows no disruption at present`;
  const details = { causes: [{ reason: "DisruptionBudget", message }] };
  throw new StatusError(429, "A disruption budget forbids the eviction.", { details });
}
