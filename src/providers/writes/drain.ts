import type { Blocker, RoundReport } from "../../core/model/remediation.ts";
import { listed } from "../../core/words.ts";
import { evict } from "./eviction.ts";
import type { LiveNode, Performed, StepWrite } from "./live-machine.ts";
import { cordon } from "./node-marks.ts";
import { type DrainedPod, listDrainedPods } from "./pods.ts";

/** They are stored with the repair, and read with each list of repairs. */
const BLOCKERS_KEPT = 10;

/** One round of a drain. It keeps nothing between rounds, so any worker can make the next. */
export async function drain(node: LiveNode, write: StepWrite): Promise<Performed> {
  // In a round of its own, so that the cordon is on record before any Pod is touched.
  if (await cordon(node, write)) {
    return {
      changed: true,
      unfinished: { message: "The Node is cordoned, and is being drained.", blockers: [], atOnce: true },
    };
  }
  const pods = await listDrainedPods(node, write.stepBeganAt, write.signal);
  const blockers: Blocker[] = [];
  let moved = false;
  for (const pod of pods) {
    if (pod.needs === "terminate") continue;
    if (pod.needs === "complete") {
      blockers.push({
        pod: nameOf(pod),
        budgets: [],
        reason: "Its label cluster.x-k8s.io/drain asks to let it complete.",
      });
      continue;
    }
    if (!write.mayGoOn()) return { changed: false, unfinished: report(pods, blockers, true) };
    const eviction = await evict(node.client, pod, write.signal);
    if (pod.needs === "discard") continue;
    if (eviction.kind === "refused") blockers.push(eviction.blocker);
    else moved ||= eviction.kind === "evicted";
  }
  if (pods.every(({ needs }) => needs === "discard")) return false;
  // Pods on a dead Node, and those with no grace period, are done with as soon as they are evicted.
  return { changed: false, unfinished: report(pods, blockers, moved) };
}

function nameOf({ namespace, name }: DrainedPod): string {
  return `${namespace}/${name}`;
}

function report(pods: readonly DrainedPod[], blockers: readonly Blocker[], atOnce: boolean): RoundReport {
  const [first] = blockers;
  const left = pods.filter(({ needs }) => needs !== "discard").map(nameOf);
  const others = blockers.length > 1 ? ` It also waits for ${listed(blockers.slice(1).map(({ pod }) => pod))}.` : "";
  const message = first
    ? `The drain is blocked by the Pod ${first.pod}. ${first.reason}${others}`
    : `The drain waits for ${listed(left) || "its Pods"} to terminate.`;
  return { message, blockers: blockers.slice(0, BLOCKERS_KEPT), atOnce };
}
