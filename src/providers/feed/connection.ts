import type { ServerClock } from "../../kube/server-clock.ts";
import type { ClusterFeed, Connection, ConnectOptions, DiscoveredCluster, Discovery, Intervals } from "../contract.ts";
import type { ClockListener } from "../credentials.ts";
import { type GuardLinkOptions, openGuardLink } from "../guard/link.ts";
import type { Provider } from "../provider.ts";
import { Announcer } from "./announcer.ts";
import { Feed } from "./feed.ts";
import type { MachineSource } from "./source.ts";
import { DEFAULT_INTERVALS } from "./timers.ts";

/** A provider's side of one registration. */
export interface Link {
  /** Null while the first read is under way. */
  discovery(): Discovery | null;
  source(cluster: DiscoveredCluster): MachineSource;
  /** Set by a provider whose clusters share a watch of Machines. */
  divide?: Connection["divide"];
  /** Set by a provider whose checks can be put on standby. */
  guard?: Pick<GuardLinkOptions, "client" | "source">;
  /** Never throws. */
  poll(): Promise<void>;
  close(): void;
}

export interface LinkOptions extends Omit<ConnectOptions, "onDiscovery" | "intervals">, ClockListener {
  intervals: Intervals;
  /** To be called whenever `discovery` may have changed. */
  changed: () => void;
}

export function openConnection(
  options: ConnectOptions,
  provider: Provider,
  openLink: (options: LinkOptions) => Link,
): Connection {
  const intervals = { ...DEFAULT_INTERVALS, ...options.intervals };
  const announcer = new Announcer(() => link.discovery(), options.onDiscovery);
  const { cluster: workload, machines } = options.target.access;
  let serverClock: ServerClock | null = null;
  const link = openLink({
    ...options,
    intervals,
    changed: () => announcer.soon(),
    onServerClock(credentials, clock) {
      if (credentials === (machines ?? workload)) serverClock = clock;
    },
  });
  const feeds = new Set<ClusterFeed>();
  announcer.soon();
  return {
    guard: link.guard ? openGuardLink(provider, options, link.guard) : null,
    follow(cluster, method, listener) {
      const onStop = (): void => void feeds.delete(feed);
      const feed: Feed = new Feed(link.source(cluster), method, intervals, listener, onStop, options.now);
      feeds.add(feed);
      return feed;
    },
    divide: (clusters) => link.divide?.(clusters),
    async poll() {
      await link.poll();
      announcer.now();
    },
    serverClock: () => serverClock,
    close() {
      announcer.stop();
      for (const feed of feeds) feed.stop();
      link.close();
    },
  };
}

/** The one cluster of a registration that is not a management cluster. */
export function soleCluster({ target }: LinkOptions): DiscoveredCluster {
  return { uid: "", name: target.name, namespace: target.namespace ?? "", labels: {} };
}
