/** Milliseconds since the Unix epoch. */
export type Instant = number;

export type Labels = Readonly<Record<string, string>>;

/** A count, or a whole percentage such as "40%". */
export type IntOrPercent = number | string;

export interface LabelRequirement {
  key: string;
  operator: "In" | "NotIn" | "Exists" | "DoesNotExist";
  values?: string[];
}

export interface LabelSelector {
  matchLabels?: Labels;
  matchExpressions?: LabelRequirement[];
}

export const MODES = ["OBSERVE", "APPROVE", "ENFORCE"] as const;
export type Mode = (typeof MODES)[number];

/** Built-in labels: every cluster carries them, and its own labels cannot override them. */
export const CLUSTER_LABEL = "fleetmedic/cluster";
export const NAMESPACE_LABEL = "fleetmedic/namespace";
export const MANAGEMENT_LABEL = "fleetmedic/management";
/** Set by people on a Cluster object, to tell it from another with the same name and endpoint. */
export const IDENTITY_LABEL = "fleetmedic/identity";
