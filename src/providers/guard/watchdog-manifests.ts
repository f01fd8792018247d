import { PROVIDERS } from "../providers.ts";
import { roleManifests } from "../roles.ts";
import type { Standby } from "./contract.ts";
import { onChecks, onLeases, WATCHDOG_LEASE } from "./rights.ts";

const NAME = "fleetmedic-watchdog";

/** The kinds of check that guard may have paused, one for each provider that can be guarded. */
export function standbyKinds(): Standby[] {
  return Object.values(PROVIDERS).flatMap(({ guard }) => (guard.kind === "standby" ? guard : []));
}

export interface WatchdogDeployment {
  namespace: string;
  image: string;
  afterSeconds: number;
}

/** It reads no Secret and no Machine, and the only Lease that it can change is its own. */
export function watchdogManifests({ namespace, image, afterSeconds }: WatchdogDeployment): object[] {
  const permissions = [
    ...standbyKinds().flatMap((standby) => onChecks(standby, ["list", "patch"])),
    onLeases(["get", "create"]),
    { ...onLeases(["patch"]), objectName: WATCHDOG_LEASE },
  ];
  const labels = (): object => ({ "app.kubernetes.io/name": NAME });
  const container = {
    name: "watchdog",
    image,
    args: ["watchdog", "--after", `${afterSeconds}s`],
    resources: { requests: { cpu: "10m", memory: "128Mi" }, limits: { memory: "512Mi" } },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
  };
  const pod = {
    serviceAccountName: NAME,
    enableServiceLinks: false,
    securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
    // Two replicas on two Nodes, so that the fault that takes Fleetmedic down does not take both.
    topologySpreadConstraints: [
      {
        maxSkew: 1,
        topologyKey: "kubernetes.io/hostname",
        whenUnsatisfiable: "ScheduleAnyway",
        labelSelector: { matchLabels: labels() },
      },
    ],
    containers: [container],
  };
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: NAME, namespace } },
    ...roleManifests(permissions, "machines", {
      name: NAME,
      namespace: null,
      serviceAccount: { namespace, name: NAME },
    }),
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: NAME, namespace, labels: labels() },
      spec: {
        replicas: 2,
        selector: { matchLabels: labels() },
        template: { metadata: { labels: labels() }, spec: pod },
      },
    },
  ];
}
