import { randomBytes } from "node:crypto";
import { conditionOf, type KubeObject } from "./api/objects.ts";
import type { Store } from "./api/store.ts";

/** The labels of the Pods that each Node gets, besides a DaemonSet's. */
const APPS = ["web", "worker"];

export function podManifest(nodeName: string, app: string, ownerKind = "ReplicaSet"): KubeObject {
  const ownerReferences = [{ apiVersion: "apps/v1", kind: ownerKind, name: app, uid: app, controller: true }];
  const name = `${app}-${randomBytes(4).toString("hex")}`;
  const metadata = { name, namespace: "default", labels: { app }, ownerReferences };
  return { apiVersion: "v1", kind: "Pod", metadata, spec: { nodeName }, status: { phase: "Running" } };
}

/** Gives each new Node its Pods, and removes them with it. Those that were evicted go once its kubelet is back. */
export function runPods(store: Store): void {
  const pods = store.of("Pod");
  store.of("Node").listeners.add(({ before, after, deleted }) => {
    const { name } = after.metadata;
    const isSilent = (node: KubeObject | undefined): boolean => conditionOf(node, "Ready")?.status === "Unknown";
    if (before === undefined) {
      pods.put(podManifest(name, "log-agent", "DaemonSet"));
      for (const app of APPS) pods.put(podManifest(name, app));
    } else if (deleted || (isSilent(before) && !isSilent(after))) {
      for (const { metadata, spec } of pods.all()) {
        if (spec?.nodeName === name && (deleted || metadata.deletionTimestamp))
          pods.remove(metadata.namespace, metadata.name);
      }
    }
  });
}
