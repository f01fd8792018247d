import type { CheckPause } from "../../core/guard/model.ts";
import type { TemplateRef } from "../../core/model/policy.ts";
import type { ObjectCache } from "../feed/object-cache.ts";
import type { Parsed } from "../objects/object.ts";
import type { Resource } from "../resource.ts";

/** How a provider's own checks are put on standby. Guard and the watchdog need to know no more. */
export interface Standby {
  /** Its checks, in each version that may be served, best first. */
  checks: Resource[];
  /** Pauses a check by its presence, whatever its value. */
  pauseAnnotation: string;
}

/** What a check's annotations say of its pause. */
export interface PauseTags {
  paused: boolean;
  /** The Lease that the pause names; null for a pause that no Fleetmedic made. */
  pausedFor: string | null;
  /** The Lease that our tag names. */
  taggedFor: string | null;
}

export interface PausableCheck extends Parsed {
  tags: PauseTags;
}

/** What a provider supplies of one cluster, so that it can be guarded. It needs no view of the Nodes. */
export interface GuardSource {
  /** Null unless that cluster is being read. */
  current(): {
    cache: Pick<ObjectCache<PausableCheck>, "read" | "patch">;
    checks: (PausableCheck & { templateRef: TemplateRef | null })[];
    /** Whether the checks' own controller can reach the Nodes. Null if it does not say. */
    controllerConnected: boolean | null;
  } | null;
  /** The Machines that bear marks which a check made before we paused it. */
  leftovers(): string[];
  /** Makes such marks ours, or drops those that hand nothing over. Idempotent. */
  takeOver(machineUid: string, signal: AbortSignal): Promise<void>;
  /** Tells of any change in the above. Returns the way to unsubscribe. */
  subscribe(listener: () => void): () => void;
}

export interface GuardView {
  checks: CheckPause[];
  controllerConnected: boolean | null;
}

/** One cluster's own checks. Each write reads its object again, is conditional on that read, and throws if it fails. */
export interface ClusterGuard extends Pick<GuardSource, "leftovers" | "takeOver" | "subscribe"> {
  view(): GuardView | null;
  /** Says which rights are missing on the templates that its checks name; null if none is. */
  checkTemplates(): Promise<string | null>;
  /** Returns whether the check was running until now. */
  pause(name: string, signal: AbortSignal): Promise<boolean>;
  lift(name: string, signal: AbortSignal): Promise<void>;
}

export interface WatchdogReport {
  reporting: boolean;
  /** Changes each time that the watchdog lifts the pauses of our Lease. */
  firedStamp: string | null;
}

/** One registration's Lease, and its clusters' checks. Each call throws if its request fails. */
export interface GuardLink {
  cluster(cluster: { uid: string; name: string; namespace: string }): ClusterGuard;
  renewLease(signal: AbortSignal): Promise<void>;
  deleteLease(signal: AbortSignal): Promise<void>;
  readWatchdog(signal: AbortSignal): Promise<WatchdogReport>;
  /** Says which of the rights to repair are missing; null if none is. */
  checkRights(): Promise<string | null>;
}

export type GuardSupport = (Standby & { kind: "standby" }) | { kind: "none"; reason: string };
