import type { Instant, Labels, Mode } from "../core/model/basics.ts";
import type { ClassFacts, Observation, ViewChange } from "../core/model/facts.ts";
import type { TemplateRef } from "../core/model/policy.ts";
import type { Inquiry, InquiryAnswer, WriteOrder, WriteResult } from "../core/model/remediation.ts";
import type { KubeconfigContext } from "../kube/kubeconfig-context.ts";
import type { ServerClock } from "../kube/server-clock.ts";
import type { GuardLink } from "./guard/contract.ts";
import type { ProviderName } from "./providers.ts";

export type { ProviderName };

export type Credentials = { kind: "kubeconfig"; text: string } | { kind: "inCluster" };

/** What a person gives to register: stored encrypted, as one value. */
export interface Access {
  cluster: Credentials;
  /** Set for one workload cluster whose Machines are in another. */
  machines: Credentials | null;
}

export interface Target {
  /** The registration's name, which is also the cluster's unless it is a management cluster. */
  name: string;
  access: Access;
  /** Null: every namespace. */
  namespace: string | null;
  /** What it was registered as. A server that has since come to serve another provider too does not change that. */
  registeredAs?: ProviderName;
  /** Tried too, in a mode that writes. */
  templates?: TemplateUse[];
}

/** A template that a policy's step names for the clusters of one namespace. */
export interface TemplateUse {
  policy: string;
  ref: TemplateRef;
  clusterNamespace: string;
}

export interface ConnectionSettings {
  /** The credential commands that a kubeconfig may run. */
  allowedCommands: readonly string[];
  /** The proxies and plain HTTP servers that a workload cluster's Secret may name, each as `scheme://host:port`. */
  allowedSecretUrls: readonly string[];
  /** Picks the current context. It is given, so that a long text can be parsed on another thread. */
  selectContext: (kubeconfig: string) => KubeconfigContext | Promise<KubeconfigContext>;
}

export interface ProbeProblem {
  code: "KUBECONFIG" | "ADDRESS" | "CERTIFICATE" | "CREDENTIALS" | "PERMISSION" | "UNSUPPORTED";
  field: "kubeconfig" | "machinesKubeconfig" | "namespace";
  message: string;
}

export type ProbeResult =
  | { kind: "usable"; provider: ProviderName; management: boolean; server: string; warnings: string[] }
  | { kind: "unusable"; problems: ProbeProblem[] };

/** Tries a registration's connections, and the permissions that its mode needs. Changes nothing in any cluster. */
export type Probe = (
  target: Target,
  mode: Mode,
  settings: ConnectionSettings,
  /** Absent: `WATCH`. Polling does without the verb `watch`. */
  method?: ObservationMethod,
  guard?: boolean,
) => Promise<ProbeResult>;

export interface DiscoveredCluster {
  /** The Cluster object's UID. A registration that is a single cluster reports one, with an empty UID. */
  uid: string;
  name: string;
  namespace: string;
  labels: Labels;
  /** Tells it from clusters of the same name in other management clusters, and is copied by a move. */
  identity?: string | null;
}

export type Discovery =
  | { kind: "synced"; apiVersion: string | null; clusters: DiscoveredCluster[]; classes: ClassFacts[] }
  | { kind: "lost"; reason: string };

/** A live read of one Machine and its Node, and the only way to write: under that read's preconditions. */
export interface LiveRead {
  /** Null if the Machine is gone. */
  observation: Observation | null;
  /** By `performance.now()`. What was read is no older. */
  begunAt: number;
  /** Never throws. `signal` aborts when the write is no longer allowed, and `isDue` tells of that sooner. */
  write(order: WriteOrder, signal: AbortSignal, isDue?: () => boolean): Promise<WriteResult>;
}

export interface ClusterFeed {
  /** Reports the present view again from memory, `synced` or `lost`; nothing while the first read is under way. */
  repeat(): void;
  /** Reads a polled cluster once. Never throws: a failure is reported as `lost`. */
  poll(): Promise<void>;
  /** When the cluster last answered. */
  lastContactAt(): Instant | null;
  /** Reports what it finds to the listener before it resolves. Throws if the cluster cannot be read. */
  reread(machineUid: string): Promise<LiveRead>;
  /** Reads a request or a Node lease, which no watch follows. Throws if the cluster cannot be read. */
  inquire(inquiry: Inquiry, signal: AbortSignal): Promise<InquiryAnswer>;
  stop(): void;
}

export type ObservationMethod = "WATCH" | "POLL";

/** One worker's link to one registration. Its clusters share one set of watches on the management cluster. */
export interface Connection {
  /** Null where there are no checks that could be put on standby. */
  guard: GuardLink | null;
  /** The listener is never called from within `follow`, nor after `stop`. */
  follow(cluster: DiscoveredCluster, method: ObservationMethod, listener: (change: ViewChange) => void): ClusterFeed;
  /** Reads only these clusters' Machines from now on. Any other that is followed has no view until it is named here. */
  divide(clusters: readonly Pick<DiscoveredCluster, "name">[]): void;
  /** Reads a polled registration's own objects once. Never throws. */
  poll(): Promise<void>;
  /** The clock of the API server that holds the Machines, or else the Nodes. Null until it has answered. */
  serverClock(): ServerClock | null;
  close(): void;
}

/** How often a connection looks again at what no watch reports. */
export interface Intervals {
  /** Which version of Cluster API is served. */
  discoveryMs: number;
  /** A kubeconfig Secret, or a service account's token. */
  credentialsMs: number;
  /** A Node that is unconfirmed, or has no Machine yet. */
  recheckMs: number;
  /** Whether a Node's heartbeats have stopped. */
  silenceMs: number;
}

export interface ConnectOptions extends ConnectionSettings {
  intervals?: Partial<Intervals>;
  /** The name of the Lease that our pauses name. Absent: no pause counts as ours. */
  guardLease?: string;
  /** The clock that verdicts go by, which Nodes' clocks are compared with. Absent: this process's. */
  now?: () => Instant;
  target: Target;
  provider: ProviderName;
  management: boolean;
  method: ObservationMethod;
  /** Called, coalesced, whenever the clusters, their labels or the classes change. */
  onDiscovery: (discovery: Discovery) => void;
}
