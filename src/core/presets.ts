import type { Checks, ConditionRule, PresetName } from "./model/policy.ts";
import { NVSENTINEL_FAULTS, NVSENTINEL_WARNINGS } from "./policy/mistakes.ts";

export interface Preset {
  description: string;
  checks: Checks;
}

const whenTrue = (type: string, timeoutSeconds: number): ConditionRule => ({ type, status: "True", timeoutSeconds });
const whenFalse = (type: string, timeoutSeconds: number): ConditionRule => ({ type, status: "False", timeoutSeconds });
const alertOnly = (rule: ConditionRule): ConditionRule => ({ ...rule, alertOnly: true });

/** The reasons for which the node monitoring agent of EKS blames the hardware, and not itself or another program. */
const ACCELERATOR_FAULTS = [
  ...[46, 48, 54, 62, 63, 64, 74, 79, 95, 109, 110, 119, 120, 136, 140, 142, 143, 151, 155, 156, 158].map(
    (code) => `NvidiaXID${code}Error`,
  ),
  "DCGMDiagnosticFailure",
  "NvidiaDeviceCountMismatch",
  "NvidiaDoubleBitError",
  "NvidiaNVLinkError",
  "NvidiaFabricError",
  "NeuronDMAError",
  "NeuronHBMUncorrectableError",
  "NeuronNCUncorrectableError",
  "NeuronSRAMUncorrectableError",
];

/** docs/checks.md gives the reason for each value. */
export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  "cluster-api": {
    description: "Ready is False or Unknown for 5 minutes, or no Node joins in 10.",
    checks: {
      nodeStartupTimeoutSeconds: 600,
      unhealthyNodeConditions: [whenFalse("Ready", 300), { type: "Ready", status: "Unknown", timeoutSeconds: 300 }],
    },
  },
  "deleted-node": {
    description: "Only a deleted Node counts; a slow start does not.",
    checks: { nodeStartupTimeoutSeconds: 0 },
  },
  "control-plane": {
    description: "A control-plane component or etcd member is down for 10 minutes.",
    checks: {
      unhealthyMachineConditions: [
        "APIServerPodHealthy",
        "ControllerManagerPodHealthy",
        "SchedulerPodHealthy",
        "EtcdPodHealthy",
        "EtcdMemberHealthy",
      ].map((type) => whenFalse(type, 600)),
    },
  },
  gardener: {
    description: "The default conditions and timeouts of Gardener's machine-controller-manager.",
    checks: {
      nodeStartupTimeoutSeconds: 1200,
      unhealthyNodeConditions: [
        { type: "Ready", statusNot: "True", timeoutSeconds: 600 },
        ...["KernelDeadlock", "ReadonlyFilesystem", "DiskPressure", "NetworkUnavailable"].map((type) => ({
          type,
          statusNot: "False",
          timeoutSeconds: 600,
        })),
      ],
    },
  },
  "node-problem-detector": {
    description: "Repairs faults of the Node itself, and alerts on those that may lie in a data disk or elsewhere.",
    checks: {
      unhealthyNodeConditions: [
        whenTrue("KernelDeadlock", 0),
        whenTrue("CperHardwareErrorFatal", 0),
        whenTrue("CorruptDockerOverlay2", 0),
        whenTrue("KubeletUnhealthy", 300),
        whenTrue("ContainerRuntimeUnhealthy", 300),
        whenTrue("FrequentKubeletRestart", 1800),
        whenTrue("FrequentContainerdRestart", 1800),
        whenTrue("FrequentUnregisterNetDevice", 1800),
        alertOnly(whenTrue("ReadonlyFilesystem", 0)),
        alertOnly(whenTrue("XfsShutdown", 0)),
        alertOnly(whenTrue("DiskBadBlock", 0)),
        alertOnly(whenTrue("NTPProblem", 600)),
      ],
    },
  },
  "network-problem-detector": {
    description: "Gardener's network-problem-detector reports a fault for 10 minutes.",
    checks: { unhealthyNodeConditions: [whenTrue("ClusterNetworkProblem", 600), whenTrue("HostNetworkProblem", 600)] },
  },
  gpu: {
    description: "The node monitoring agent of EKS, or NVSentinel, reports a fault of a GPU for 10 minutes.",
    checks: {
      unhealthyNodeConditions: [
        { ...whenFalse("AcceleratedHardwareReady", 600), reasons: ACCELERATOR_FAULTS },
        alertOnly(whenFalse("AcceleratedHardwareReady", 600)),
        ...NVSENTINEL_FAULTS.map((type) => whenTrue(type, 600)),
        ...NVSENTINEL_WARNINGS.map((type) => alertOnly(whenTrue(type, 600))),
      ],
    },
  },
};

/**
 * A policy's checks with its presets written out. Its own rules for a condition type replace the presets' rules for
 * that type, and its own start-up timeout wins; among presets the longest does.
 */
export function expandPresets(presets: readonly PresetName[] = [], own: Checks = {}): Checks {
  if (presets.length === 0) return own;
  const included = [...new Set(presets)].map((name) => PRESETS[name].checks);
  const checks = { ...own };
  const startups = included.flatMap((preset) => preset.nodeStartupTimeoutSeconds ?? []);
  if (startups.length > 0) checks.nodeStartupTimeoutSeconds ??= Math.max(...startups);
  for (const list of ["unhealthyNodeConditions", "unhealthyMachineConditions"] as const) {
    const ownRules = own[list] ?? [];
    const inherited = included
      .flatMap((preset) => preset[list] ?? [])
      .filter((rule) => !ownRules.some(({ type }) => type === rule.type));
    if (inherited.length > 0) checks[list] = [...ownRules, ...inherited];
  }
  return checks;
}
