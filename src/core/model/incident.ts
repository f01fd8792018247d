import type { Instant } from "./basics.ts";

/** Where a Node runs and what it runs: what it can share with the Nodes of other clusters. */
export interface NodeTraits {
  cloud: string | null;
  region: string | null;
  zone: string | null;
  zoneId: string | null;
  osImage: string | null;
  kubeletVersion: string | null;
}

/** Some of a cluster's Nodes, alike in every trait and in whether they have failed. */
export interface Cohort extends NodeTraits {
  failed: boolean;
  nodes: number;
}

/** What a cluster tells the fleet of itself, whenever this changes. */
export interface Census {
  /** The name of its registration. */
  management: string | null;
  view: "fresh" | "stale" | "managementLost";
  /** Null unless the view is fresh. */
  cohorts: Cohort[] | null;
}

/** Where two explain the same Nodes equally well, the earlier is named. */
export const FACTOR_KINDS = ["ZONE", "REGION", "OS_IMAGE", "KUBERNETES_VERSION", "MANAGEMENT_CLUSTER"] as const;
export type FactorKind = (typeof FACTOR_KINDS)[number];

/** One thing that Nodes or clusters have in common. Only a zone or region has a cloud, and only a zone a region. */
export interface Factor {
  kind: FactorKind;
  name: string;
  cloud: string | null;
  region: string | null;
}

/** A `Factor` as text. Equal factors have equal keys. */
export type FactorKey = string;

/** A fault that several clusters share, while it lasts. */
export interface Incident {
  id: string;
  factor: FactorKey;
  startedAt: Instant;
  /** When its alert is due. It holds repairs from its start. */
  announceAt: Instant;
}
