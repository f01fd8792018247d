import { distance } from "fastest-levenshtein";
import type { Checks, ConditionRule } from "../model/policy.ts";

export type Holder = "Node" | "Machine";

/** A slip in a rule on a condition, by which it would match healthy Machines or miss sick ones. */
export interface Mistake {
  field: "type" | "status" | "statusNot";
  /** Continues a sentence that the rule, or its field, begins. */
  problem: string;
  fix: string;
}

function healthyWhen(whenTrue: string[], whenFalse: string[]): ReadonlyMap<string, string> {
  return new Map([
    ...whenTrue.map((type) => [type, "True"] as const),
    ...whenFalse.map((type) => [type, "False"] as const),
  ]);
}

/** Every kubelet reports these. */
export const KUBELET_TYPES: readonly string[] = ["Ready", "MemoryPressure", "DiskPressure", "PIDPressure"];

/** NVSentinel's conditions for a GPU or a switch that has failed. */
export const NVSENTINEL_FAULTS: readonly string[] = [
  "SysLogsGPUFallenOff",
  "SysLogsXIDError",
  "SysLogsSXIDError",
  "GpuMemWatch",
  "GpuNvlinkWatch",
  "GpuPcieWatch",
  "GpuInforomWatch",
  "GpuSmWatch",
  "GpuMcuWatch",
  "GpuPmuWatch",
];

/** Those whose cause may lie in the room or the image. */
export const NVSENTINEL_WARNINGS: readonly string[] = ["GpuThermalWatch", "GpuPowerWatch", "GpuDriverWatch"];

/** The status that each well-known condition has when all is well. */
const HEALTHY_STATUS: Record<Holder, ReadonlyMap<string, string>> = {
  Node: healthyWhen(
    [
      "Ready",
      // The node monitoring agent of EKS.
      "AcceleratedHardwareReady",
      "ContainerRuntimeReady",
      "KernelReady",
      "NetworkingReady",
      "StorageReady",
    ],
    [
      "MemoryPressure",
      "DiskPressure",
      "PIDPressure",
      "NetworkUnavailable",
      "OutOfDisk",
      // node-problem-detector.
      "KernelDeadlock",
      "CperHardwareErrorFatal",
      "CorruptDockerOverlay2",
      "KubeletUnhealthy",
      "ContainerRuntimeUnhealthy",
      "FrequentKubeletRestart",
      "FrequentContainerdRestart",
      "FrequentDockerRestart",
      "FrequentUnregisterNetDevice",
      "ReadonlyFilesystem",
      "XfsShutdown",
      "DiskBadBlock",
      "NTPProblem",
      // Gardener's network-problem-detector.
      "ClusterNetworkProblem",
      "HostNetworkProblem",
      ...NVSENTINEL_FAULTS,
      ...NVSENTINEL_WARNINGS,
    ],
  ),
  Machine: healthyWhen(
    [
      "Ready",
      "NodeReady",
      "NodeHealthy",
      "InfrastructureReady",
      "BootstrapConfigReady",
      "BootstrapReady",
      "UpToDate",
      "APIServerPodHealthy",
      "ControllerManagerPodHealthy",
      "SchedulerPodHealthy",
      "EtcdPodHealthy",
      "EtcdMemberHealthy",
      "NodeKubeadmLabelsAndTaintsSet",
    ],
    ["Updating", "Deleting", "Paused"],
  ),
};

function lettersOf(type: string): string {
  return type.toLowerCase().replaceAll(/[\s_-]/g, "");
}

/** Case and spacing apart, one letter differs or two have changed places. Real types lie as little as two edits apart. */
function isNearMiss(written: string, known: string): boolean {
  const [a, b] = [lettersOf(written), lettersOf(known)];
  if (Math.abs(a.length - b.length) > 1) return false;
  const edits = distance(a, b);
  return edits <= 1 || (edits === 2 && a.split("").toSorted().join("") === b.split("").toSorted().join(""));
}

export function mistakeIn(holder: Holder, { type, status, statusNot }: ConditionRule): Mistake | null {
  const healthy = HEALTHY_STATUS[holder].get(type);
  if (healthy === undefined) {
    const meant = [...HEALTHY_STATUS[holder].keys()].find((known) => isNearMiss(type, known));
    if (meant === undefined) return null;
    const problem = `names the condition ${JSON.stringify(type)}, which looks mistyped`;
    return { field: "type", problem, fix: `Did you mean ${meant}?` };
  }
  const problem = `matches healthy ${holder}s, whose ${type} is ${healthy}`;
  if (statusNot !== undefined) {
    return statusNot === healthy ? null : { field: "statusNot", problem, fix: `Did you mean statusNot: "${healthy}"?` };
  }
  const fix = `Did you mean status: "${healthy === "True" ? "False" : "True"}"?`;
  return status === healthy ? { field: "status", problem, fix } : null;
}

export const CONDITION_LISTS = ["unhealthyNodeConditions", "unhealthyMachineConditions"] as const;
export type ConditionRuleList = (typeof CONDITION_LISTS)[number];

export const HOLDERS: Readonly<Record<ConditionRuleList, Holder>> = {
  unhealthyNodeConditions: "Node",
  unhealthyMachineConditions: "Machine",
};

export interface MistakenRule extends Mistake {
  list: ConditionRuleList;
  index: number;
  rule: ConditionRule;
}

export function mistakesIn(checks: Checks = {}): MistakenRule[] {
  return CONDITION_LISTS.flatMap((list) =>
    (checks[list] ?? []).flatMap((rule, index) => {
      const mistake = mistakeIn(HOLDERS[list], rule);
      return mistake === null ? [] : [{ ...mistake, list, index, rule }];
    }),
  );
}

export function conditionTest({ type, status, statusNot }: ConditionRule): string {
  return statusNot === undefined ? `${type}=${status}` : `${type}!=${statusNot}`;
}

/** A policy's mistaken rule only alerts. That of a cluster's own check is beyond our reach. */
export function mistakeText({ rule, problem, fix }: MistakenRule, owner: "policy" | "cluster"): string {
  const effect = owner === "policy" ? ", so it repairs nothing" : "";
  return `The rule ${conditionTest(rule)} ${problem}${effect}. ${fix}`;
}
