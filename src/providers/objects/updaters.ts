import type { Labels } from "../../core/model/basics.ts";

interface Updater {
  name: string;
  isAtWork(annotations: Labels, labels: Labels): boolean;
}

/** Also the name of its DaemonSet. */
export const KURED = "kured";

const MACHINE_CONFIG = "machineconfiguration.openshift.io";
/** The states in which the GPU operator has taken a Node out of service, and has not given up. */
const GPU_DRIVER_STATES = ["pod-deletion-required", "drain-required", "pod-restart-required", "validation-required"];

/** Programs that update or reboot a Node in place, and how each marks the Node that it is working on. */
const UPDATERS: readonly Updater[] = [
  {
    name: "OpenShift's machine config operator",
    isAtWork: (annotations) =>
      ["Working", "Rebooting"].includes(annotations[`${MACHINE_CONFIG}/state`] ?? "") &&
      annotations[`${MACHINE_CONFIG}/currentConfig`] !== annotations[`${MACHINE_CONFIG}/desiredConfig`],
  },
  // Only with --annotate-nodes, and from when a reboot is needed, which may be hours before its turn comes.
  { name: KURED, isAtWork: (annotations) => "weave.works/kured-reboot-in-progress" in annotations },
  {
    name: "Flatcar's update operator",
    isAtWork: (annotations) => annotations["flatcar-linux-update.v1.flatcar-linux.net/reboot-in-progress"] === "true",
  },
  {
    name: "Gardener's in-place update",
    isAtWork: (_, labels) =>
      "node.machine.sapcloud.io/selected-for-update" in labels && !("node.machine.sapcloud.io/update-result" in labels),
  },
  {
    name: "NVIDIA's GPU operator",
    isAtWork: (_, labels) => GPU_DRIVER_STATES.includes(labels["nvidia.com/gpu-driver-upgrade-state"] ?? ""),
  },
];

/** The name of the program that is updating a Node, if one is. */
export function updaterOf(annotations: Labels, labels: Labels): string | undefined {
  return UPDATERS.find((updater) => updater.isAtWork(annotations, labels))?.name;
}
