import type { Instant } from "../../core/model/basics.ts";
import type { TemplateRef } from "../../core/model/policy.ts";
import type { RoundReport } from "../../core/model/remediation.ts";
import type { Step } from "../../core/steps/index.ts";
import type { KubeClient } from "../../kube/client.ts";
import type { LiveObject, ObjectCache } from "../feed/object-cache.ts";
import type { MachineEntry } from "../objects/join.ts";
import type { NodeObject } from "../objects/node.ts";
import type { EventSubject } from "./events.ts";

export interface Write {
  remediationId: string;
  message: string;
  signal: AbortSignal;
}

export interface StepWrite extends Write {
  stepBeganAt: Instant;
  /** For a write of many requests, to ask between them. It turns false as soon as news forbids the step. */
  mayGoOn(): boolean;
}

/** Whether a write changed anything. A step in rounds also says what it has left to do. */
export type Performed = boolean | { changed: boolean; unfinished: RoundReport };

/** A Machine as just read, with the writes that its provider makes. Each says whether it changed anything. */
export interface LiveMachine {
  entry: MachineEntry;
  eventSubject: EventSubject;
  replace(write: Write): Promise<boolean>;
  /** Null where templates are beside the Node instead. */
  request: ((template: TemplateRef, write: Write) => Promise<boolean>) | null;
  /** Takes back what `replace` and `request` did for these steps, and what others made of that. */
  withdraw(steps: Step[], recovered: boolean, write: Write): Promise<boolean>;
  /** Makes sure that the Machine has changed since it was read. */
  invalidatePendingWrite(write: Write): Promise<void>;
}

export interface LiveNode {
  client: KubeClient;
  nodes: ObjectCache<NodeObject>;
  read: LiveObject<NodeObject>;
  /** The service's clock, which is checked against the clusters'. This host's is not. */
  now: () => Instant;
}

export type NodeReading = ({ kind: "found" } & LiveNode) | { kind: "absent" } | { kind: "unread"; reason: string };

/** What a live read found. A Node that stands in has no `machine`; with neither, the subject is gone. */
export interface Subject {
  machine: LiveMachine | null;
  node: NodeReading;
}
