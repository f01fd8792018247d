import type { ConditionChange } from "../simulator/nodes.ts";

/** A Node's condition when something is wrong, and when it has passed, in the kubelet's and its detectors' words. */
export interface Fault {
  onset: ConditionChange;
  end: ConditionChange;
}

const READY = { type: "Ready", status: "True", reason: "KubeletReady", message: "kubelet is posting ready status" };

function raised(type: string, onset: [string, string], end: [string, string]): Fault {
  return {
    onset: { type, status: "True", reason: onset[0], message: onset[1] },
    end: { type, status: "False", reason: end[0], message: end[1] },
  };
}

export const SILENT: Fault = {
  onset: {
    type: "Ready",
    status: "Unknown",
    reason: "NodeStatusUnknown",
    message: "Kubelet stopped posting node status.",
  },
  end: READY,
};

export const NOT_READY: Fault = {
  onset: { type: "Ready", status: "False", reason: "KubeletNotReady", message: "container runtime is down" },
  end: READY,
};

export const MEMORY_PRESSURE = raised(
  "MemoryPressure",
  ["KubeletHasInsufficientMemory", "kubelet has insufficient memory available"],
  ["KubeletHasSufficientMemory", "kubelet has sufficient memory available"],
);

const DISK_PRESSURE = raised(
  "DiskPressure",
  ["KubeletHasDiskPressure", "kubelet has disk pressure"],
  ["KubeletHasNoDiskPressure", "kubelet has no disk pressure"],
);

export const PID_PRESSURE = raised(
  "PIDPressure",
  ["KubeletHasInsufficientPID", "kubelet has insufficient PID available"],
  ["KubeletHasSufficientPID", "kubelet has sufficient PID available"],
);

export const DEADLOCK = raised(
  "KernelDeadlock",
  ["DockerHung", "task containerd:1208 blocked for more than 120 seconds."],
  ["KernelHasNoDeadlock", "kernel has no deadlock"],
);

export const READ_ONLY = raised(
  "ReadonlyFilesystem",
  ["FilesystemIsReadOnly", "EXT4-fs (nvme1n1): Remounting filesystem read-only"],
  ["FilesystemIsNotReadOnly", "Filesystem is not read-only"],
);

/** Those that clear by themselves, repeated to make some likelier. */
export const PASSING: readonly Fault[] = [NOT_READY, NOT_READY, SILENT, SILENT, MEMORY_PRESSURE, DISK_PRESSURE];
export const FATAL: readonly Fault[] = [SILENT, SILENT, NOT_READY, DEADLOCK];
