import type { Link, LinkOptions } from "./feed/connection.ts";
import type { Needs, Permission, Verb } from "./needs.ts";
import type { ObjectCollector } from "./objects/unjoined.ts";
import type { Endpoint } from "./probe/endpoint.ts";
import type { Resource } from "./resource.ts";
import type { GuardSupport } from "./guard/contract.ts";

/** All that shared code knows of one kind of cluster. */
export interface Provider {
  /** Its name in messages. */
  title: string;
  /** Without Machines, every Node stands in as its own. */
  hasMachines: boolean;
  /** Whether a management cluster can be registered with one kubeconfig, and its clusters discovered. */
  discoversClusters: boolean;
  /** Set where Machines are in the cluster that they make up, so that one kubeconfig serves: their usual namespace. */
  ownNamespace: string | null;
  /** Where a Template step's request goes: beside the Machine, or to the Node's cluster under medik8s's lease. */
  requestsSide: Permission["side"];
  /** Besides reading Nodes. `follow` has the verbs that watching or polling needs. */
  toRead(follow: Verb[], needs: Needs): Permission[];
  /** Besides what each step's writer asks for. */
  toRepair: Permission[];
  /** Null if it has no native delivery. */
  toDeliverNatively: Permission[] | null;
  /** How its own checks are put on standby, or why they cannot be. */
  guard: GuardSupport;
  /** Reads its objects from files. Null if it has none. */
  offline: { group: string; newCollector(): ObjectCollector } | null;
  /** Loaded apart, because the Kubernetes client takes long to load and the CLI's offline commands do not need it. */
  live(): Promise<LiveProvider>;
}

export interface LiveProvider {
  openLink(options: LinkOptions): Link;
  /** Null if the server does not have it. Throws `UnusableError` if it has it in a form that we cannot use. */
  findMachineApi(endpoint: Endpoint): Promise<MachineApi | null>;
}

/** A provider's API on one server, as a probe needs it. */
export interface MachineApi {
  machines: Resource;
  /** The kubeconfig Secrets of the first few clusters to be discovered; null if those may not be listed. */
  sampleSecrets(namespace: string | null): Promise<{ namespace: string; name: string }[] | null>;
  /** The Node that each of a single workload cluster's Machines names, or null. */
  namedNodes(cluster: { name: string; namespace: string }, nodeNames: ReadonlySet<string>): Promise<(string | null)[]>;
}
