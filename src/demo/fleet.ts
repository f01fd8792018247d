import type { Mode } from "../core/model/basics.ts";
import type { KubeObject } from "../simulator/api/objects.ts";
import { CLUSTER_API, type ClusterSpec } from "../simulator/manifests.ts";
import type { Simulator } from "../simulator/simulator.ts";

export interface DemoCluster extends ClusterSpec {
  mode: Mode;
}

const REGIONS = {
  fra: "eu-central-1",
  dub: "eu-west-1",
  iad: "us-east-1",
  pdx: "us-west-2",
  sin: "ap-southeast-1",
} as const;
type Site = keyof typeof REGIONS;

export const OWN_TIMEOUT_SECONDS = 600;

/** What the clusters that have yet to move over to Fleetmedic check for themselves. */
const OWN_CHECK = {
  checks: {
    nodeStartupTimeoutSeconds: 900,
    unhealthyNodeConditions: ["False", "Unknown"].map((status) => ({
      type: "Ready",
      status,
      timeoutSeconds: OWN_TIMEOUT_SECONDS,
    })),
  },
  remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "40%" } },
};

type Kind = Omit<DemoCluster, "name" | "machines">;
const PROD: Kind = { mode: "ENFORCE", className: "standard", controlPlane: 3, labels: { env: "prod" } };
const APPROVED: Kind = { ...PROD, mode: "APPROVE" };
const STAGING: Kind = { ...PROD, controlPlane: 1, labels: { env: "staging" } };
const DEV: Kind = { mode: "ENFORCE", className: "sandbox", controlPlane: 1, labels: { env: "dev" } };
const CLASSIC: Kind = { mode: "OBSERVE", className: "classic", controlPlane: 1, labels: { env: "legacy" } };
const HAND_MADE: Kind = { ...CLASSIC, className: undefined, healthCheck: OWN_CHECK };
/** With no `triggerIf`, its check would have every worker replaced in an outage. */
const UNLIMITED: Kind = { ...HAND_MADE, healthCheck: { checks: OWN_CHECK.checks } };

function clusters(team: string, kind: Kind, workersBySite: Partial<Record<Site, number>>): DemoCluster[] {
  return Object.entries(REGIONS).flatMap(([site, region]) => {
    const machines = workersBySite[site as Site];
    if (machines === undefined) return [];
    return {
      ...kind,
      name: `${team}-${kind.labels?.env}-${site}`,
      labels: { ...kind.labels, team, region, simulated: "true" },
      zones: ["a", "b", "c"].map((letter) => region + letter),
      machines,
    };
  });
}

export const FLEET: readonly DemoCluster[] = [
  ...clusters("shop", PROD, { fra: 18, dub: 12, iad: 24, pdx: 15, sin: 9 }),
  ...clusters("search", PROD, { fra: 12, iad: 15, pdx: 12, sin: 9 }),
  ...clusters("media", PROD, { fra: 9, dub: 9, iad: 12, sin: 6 }),
  ...clusters("data", PROD, { fra: 21, iad: 27 }),
  ...clusters("payments", APPROVED, { fra: 9, iad: 9, sin: 6 }),
  ...clusters("shop", STAGING, { fra: 6, iad: 6 }),
  ...clusters("search", STAGING, { fra: 6, iad: 6 }),
  ...clusters("media", STAGING, { dub: 6 }),
  ...clusters("data", STAGING, { iad: 9 }),
  ...clusters("payments", STAGING, { fra: 6 }),
  ...clusters("shop", DEV, { fra: 5, pdx: 5 }),
  ...clusters("search", DEV, { iad: 5 }),
  ...clusters("media", DEV, { dub: 5 }),
  ...clusters("data", DEV, { iad: 6, pdx: 5 }),
  ...clusters("billing", HAND_MADE, { fra: 6, iad: 6 }),
  ...clusters("billing", UNLIMITED, { dub: 5 }),
  ...clusters("intranet", CLASSIC, { dub: 5, iad: 5, sin: 5 }),
];

function clusterClass(name: string, healthCheck?: object): KubeObject {
  const template = (kind: string, apiVersion: string): object => ({ templateRef: { apiVersion, kind, name } });
  return {
    apiVersion: CLUSTER_API,
    kind: "ClusterClass",
    metadata: { name },
    spec: {
      controlPlane: {
        ...template("KubeadmControlPlaneTemplate", "controlplane.cluster.x-k8s.io/v1beta2"),
        machineInfrastructure: template("SimulatedMachineTemplate", "infrastructure.cluster.x-k8s.io/v1beta2"),
      },
      workers: { machineDeployments: [{ class: "worker", healthCheck }] },
    },
  };
}

export function populate(simulator: Simulator): void {
  simulator.put(clusterClass("standard"));
  simulator.put(clusterClass("sandbox"));
  simulator.put(clusterClass("classic", OWN_CHECK));
  for (const cluster of FLEET) simulator.addCluster(cluster);
}

export function workersOf(simulator: Simulator, cluster: string): string[] {
  return simulator.machines(cluster).filter((name) => name.startsWith(`${cluster}-m`));
}
