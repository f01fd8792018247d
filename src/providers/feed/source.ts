import type { Instant } from "../../core/model/basics.ts";
import type { ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { MachineEntry } from "../objects/join.ts";
import type { LiveMachine } from "../writes/live-machine.ts";
import type { Freshness } from "./freshness.ts";

export type SourceEvent =
  /** Anything may have changed, its freshness too. */
  | { kind: "reset" }
  | { kind: "cluster" }
  | { kind: "machine"; entry: MachineEntry }
  | { kind: "machineGone"; uid: string };

/** What a provider knows of one cluster apart from its Nodes. */
export interface MachineSource {
  freshness(): Freshness;
  lastContactAt(): Instant | null;
  /** Asked only while it is current. */
  facts(): ClusterFacts;
  entries(): MachineEntry[];
  /** Those of objects other than Machines. */
  problems(): ObjectProblem[];
  /** Returns the way to unsubscribe. */
  subscribe(listener: (event: SourceEvent) => void): () => void;
  /** Reads again whatever is polled and bears on a repair. */
  refresh(): Promise<void>;
  /** A live read, which reaches subscribers first. Null if there is no such Machine. */
  read(uid: string): Promise<LiveMachine | null>;
  /** A new client for the cluster that has the Nodes. The caller closes it. */
  openWorkload(): KubeClient;
}
