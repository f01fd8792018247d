import type { AlertName } from "../alerts/table.ts";
import type { Factor, FactorKey, FactorKind, NodeTraits } from "../model/incident.ts";

/** Keys are indexed, and a Node may report an OS image of any length. */
const LONGEST_NAME = 200;

export function factorKey(
  kind: FactorKind,
  name: string,
  cloud: string | null = null,
  region: string | null = null,
): FactorKey {
  return JSON.stringify([kind, name, cloud, region].map((part) => part?.slice(0, LONGEST_NAME)));
}

export function factorOf(key: FactorKey): Factor {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  const [kind, name, cloud, region] = JSON.parse(key) as [FactorKind, string, string | null, string | null];
  return { kind, name, cloud, region };
}

/** A zone's ID outranks its name, since AWS gives one zone different names in different accounts. */
export function factorsOf({ cloud, region, zone, zoneId, osImage, kubeletVersion }: NodeTraits): FactorKey[] {
  const keys: FactorKey[] = [];
  const place = zoneId || zone;
  if (place) keys.push(factorKey("ZONE", place, cloud, region));
  if (region) keys.push(factorKey("REGION", region, cloud));
  if (osImage) keys.push(factorKey("OS_IMAGE", osImage));
  if (kubeletVersion) keys.push(factorKey("KUBERNETES_VERSION", kubeletVersion));
  return keys;
}

interface FactorTraits {
  noun: string;
  /** The sentence that says what has happened. It holds no counts, so that anyone who sees a part may read it. */
  summary: (subject: string) => string;
  advice: string;
  /** Whether it is to blame only while the Nodes that lack it are sound. */
  needsContrast: boolean;
  /** The brake of a policy that decides whether, and for how long, it holds that policy's Machines. */
  brake: "zoneOutage" | "clusterOutage";
  alert: AlertName;
  /** The fact of its alert that its name gives. */
  fact?: "zone" | "registration";
  alertDelayMs: number;
  events: { started: "OUTAGE_STARTED" | "CLUSTER_UNREACHABLE"; ended: "OUTAGE_ENDED" | "CLUSTER_REACHABLE" };
}

const OF_NODES = {
  // Nodes fail one by one, so a region's outage, or that of a few whole clusters, looks at first like a zone's.
  alertDelayMs: 5000,
  alert: "Incident",
  events: { started: "OUTAGE_STARTED", ended: "OUTAGE_ENDED" },
} as const;
const PLACE = {
  ...OF_NODES,
  summary: (subject: string): string => `Most Nodes in ${subject} have failed, in several clusters.`,
  advice: "Check the status of the cloud or site.",
  needsContrast: false,
  brake: "zoneOutage",
} as const;
const SOFTWARE = {
  ...OF_NODES,
  summary: (subject: string): string => `Most Nodes with ${subject} have failed, in several clusters.`,
  advice: "Other Nodes are sound, so stop its rollout or roll it back.",
  needsContrast: true,
  brake: "clusterOutage",
} as const;

export const FACTOR_TRAITS: Record<FactorKind, FactorTraits> = {
  ZONE: { ...PLACE, noun: "the zone", fact: "zone" },
  REGION: { ...PLACE, noun: "the region" },
  OS_IMAGE: { ...SOFTWARE, noun: "the OS image" },
  KUBERNETES_VERSION: { ...SOFTWARE, noun: "Kubernetes" },
  MANAGEMENT_CLUSTER: {
    noun: "the management cluster",
    summary: (subject) => `Fleetmedic cannot read ${subject}, so its clusters are not judged.`,
    advice: "Check its API server, and the registration's credentials.",
    needsContrast: false,
    brake: "clusterOutage",
    alert: "ManagementClusterLost",
    fact: "registration",
    alertDelayMs: 0,
    events: { started: "CLUSTER_UNREACHABLE", ended: "CLUSTER_REACHABLE" },
  },
};

/** Such as "the zone use1-az4 (aws, us-east-1)". */
export function factorText({ kind, name, cloud, region }: Factor): string {
  const within = [cloud, region].filter((part) => part !== null).join(", ");
  return `${FACTOR_TRAITS[kind].noun} ${name}${within && ` (${within})`}`;
}

export function summaryOf(factor: Factor): string {
  return FACTOR_TRAITS[factor.kind].summary(factorText(factor));
}
