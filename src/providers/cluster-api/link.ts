import { IDENTITY_LABEL } from "../../core/model/basics.ts";
import { messageOf } from "../../kube/errors.ts";
import type { DiscoveredCluster, Discovery } from "../contract.ts";
import { clientFor } from "../credentials.ts";
import { type Link, type LinkOptions, soleCluster } from "../feed/connection.ts";
import type { Freshness } from "../feed/freshness.ts";
import { coalesced } from "../feed/timers.ts";
import { compareText } from "../objects/fields.ts";
import { type Parsed, qualifiedName } from "../objects/object.ts";
import { listNodeNames } from "../probe/lists.ts";
import type { Caches } from "./caches.ts";
import { classFacts } from "./cluster-class.ts";
import { EVERY_CLUSTER, Management } from "./management.ts";
import { GROUP } from "./names.ts";
import { type Pairing, pairCluster } from "./pairing.ts";
import { CapiSource, type SourceOptions } from "./source.ts";
import { workloadClient } from "./workload-credentials.ts";

export { findMachineApi } from "./machine-api.ts";

export function openLink(options: LinkOptions): Link {
  return options.management ? openManagement(options) : openSingleCluster(options);
}

function openManagement(options: LinkOptions): Link {
  const management = new Management(options);
  const source = ({ uid, name, namespace }: DiscoveredCluster): CapiSource =>
    new CapiSource({
      management,
      method: options.method,
      subscription: qualifiedName({ namespace, name }),
      guardLease: options.guardLease,
      choice: () => ({ kind: "chosen", namespace, name, uid }),
      openWorkload: () => workloadClient(management.client, { namespace, name }, options),
    });
  return {
    discovery() {
      const caches = management.current();
      if (!caches) return undiscovered(management.freshness());
      const clusters = sorted(caches.clusters.values());
      return discovered(
        caches,
        clusters.map(({ uid, name, namespace, labels, endpoint }) => ({
          uid,
          name,
          namespace,
          labels,
          identity: labels[IDENTITY_LABEL] ?? endpoint,
        })),
      );
    },
    source,
    divide: (clusters) => management.divide(new Set(clusters.map(({ name }) => name))),
    guard: { client: management.client, source: (cluster) => source(cluster).guard() },
    poll: () => management.poll(),
    close: () => management.close(),
  };
}

/** A workload cluster with its own kubeconfig. Its Cluster is chosen once, so a newcomer cannot take its place. */
function openSingleCluster(options: LinkOptions): Link {
  const management = new Management(options);
  const openWorkload: SourceOptions["openWorkload"] = () => clientFor(options.target.access.cluster, options);
  let choice: ReturnType<SourceOptions["choice"]> = { kind: "starting" };

  const choose = coalesced(async () => {
    const caches = management.current();
    if (!caches || choice.kind === "chosen") return;
    const client = openWorkload();
    const pairing = await pairCluster(options.target.name, caches.clusters.values(), caches.machines.values(), () =>
      listNodeNames(client),
    ).catch((error: unknown): Pairing => ({ kind: "unpaired", reason: `Cannot read nodes: ${messageOf(error)}` }));
    client.close();
    if (pairing.kind === "unpaired" && choice.kind === "lost" && choice.reason === pairing.reason) return;
    choice =
      pairing.kind === "paired"
        ? { kind: "chosen", namespace: pairing.cluster.namespace, name: pairing.cluster.name, uid: null }
        : { kind: "lost", reason: pairing.reason, sinceAt: Date.now() };
    management.reset();
  });
  management.subscribe(EVERY_CLUSTER, ({ kind }) => {
    if (kind === "reset" && choice.kind === "starting") void choose();
  });
  const retry = setInterval(() => void choose(), options.intervals.recheckMs).unref();

  const source = new CapiSource({
    management,
    method: options.method,
    subscription: EVERY_CLUSTER,
    guardLease: options.guardLease,
    choice: () => choice,
    openWorkload,
  });
  return {
    discovery() {
      const caches = management.current();
      if (!caches) return undiscovered(management.freshness());
      const cluster = choice.kind === "chosen" ? caches.clusters.get(choice.namespace, choice.name) : undefined;
      if (!cluster) return undiscovered(source.freshness());
      return discovered(caches, [{ ...soleCluster(options), labels: cluster.labels }]);
    },
    source: () => source,
    guard: { client: management.client, source: () => source.guard() },
    poll: () => management.poll().then(choose),
    close() {
      clearInterval(retry);
      management.close();
    },
  };
}

function discovered(caches: Caches, clusters: DiscoveredCluster[]): Discovery {
  const classes = sorted(caches.classes.values()).filter(({ problem }) => problem === null);
  return { kind: "synced", apiVersion: `${GROUP}/${caches.version}`, clusters, classes: classes.map(classFacts) };
}

function undiscovered(freshness: Freshness): Discovery | null {
  return freshness.kind === "lost" ? { kind: "lost", reason: freshness.reason } : null;
}

function sorted<Item extends Parsed>(objects: Item[]): Item[] {
  return objects.sort((a, b) => compareText(a.namespace, b.namespace) || compareText(a.name, b.name));
}
