import type { ConditionRule, PolicySpec } from "../core/model/policy.ts";

interface ManifestFile {
  name: string;
  content: string;
}

export const TIMEOUT_SECONDS = 300;
export const GPU_ALERT = "GpuFellOffBus";

// Rules in Cluster API's form go by the condition's own time, which the story dates back. `statusNot` would not.
const NOT_READY = ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds: TIMEOUT_SECONDS }));

function workers(...rules: ConditionRule[]): PolicySpec {
  return {
    clusterSelector: { matchExpressions: [{ key: "env", operator: "In", values: ["prod", "staging"] }] },
    selector: { matchLabels: { pool: "workers" } },
    checks: {
      nodeStartupTimeoutSeconds: 900,
      unhealthyNodeConditions: [
        ...NOT_READY,
        { type: "KernelDeadlock", status: "True", timeoutSeconds: 0 },
        { type: "ReadonlyFilesystem", status: "True", timeoutSeconds: 0, alertOnly: true },
        { type: "PIDPressure", status: "True", timeoutSeconds: 0, steps: [{ action: "Drain" }, { action: "Replace" }] },
        ...rules,
      ],
      unhealthyAlerts: [{ name: GPU_ALERT, timeoutSeconds: 0 }],
    },
  };
}

function policyFile(name: string, spec: PolicySpec): ManifestFile {
  const manifest = { apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name }, spec };
  return { name: `${name}.json`, content: JSON.stringify(manifest) };
}

export const POLICIES: ManifestFile[] = [
  policyFile("workers", workers()),
  policyFile("control-plane", {
    selector: { matchExpressions: [{ key: "cluster.x-k8s.io/control-plane", operator: "Exists" }] },
    presets: ["cluster-api", "control-plane"],
    remediation: { maxInFlight: 1 },
    locks: { rules: ["Ready"], brakes: ["controlPlane", "maxInFlight"] },
  }),
  policyFile("staging-control-plane", {
    extends: "control-plane",
    clusterSelector: { matchLabels: { env: "staging" } },
    checks: {
      unhealthyNodeConditions: [{ type: "DiskPressure", status: "True", timeoutSeconds: 600, alertOnly: true }],
    },
  }),
  policyFile("sandbox-workers", {
    clusterClass: { name: "sandbox", machineDeploymentClass: "worker" },
    presets: ["cluster-api", "node-problem-detector"],
  }),
];

/** It condemns a Node at the first sign of memory pressure, which passes by itself. */
export const BAD_POLICY: ManifestFile = policyFile(
  "workers",
  workers({
    type: "MemoryPressure",
    status: "True",
    timeoutSeconds: 0,
    steps: [{ action: "Cordon", timeoutSeconds: 300 }, { action: "Replace" }],
  }),
);
