import { DEFAULT_TAINT, type Step, type TaintSpec } from "../../core/model/policy.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { CORDON_ANNOTATION, TAINTS_ANNOTATION } from "../tags.ts";
import { timestamp } from "./events.ts";
import type { LiveNode, Write } from "./live-machine.ts";

// A mark and its tag go in one patch. A cordon or taint that was there before gets no tag, and so is never undone.

export async function cordon({ nodes, read }: LiveNode, { remediationId, signal }: Write): Promise<boolean> {
  if (dig(read.raw, "spec", "unschedulable") === true) return false;
  const metadata = { annotations: { [CORDON_ANNOTATION]: remediationId } };
  await nodes.patch(read, { metadata, spec: { unschedulable: true } }, { signal });
  return true;
}

export async function taint(node: LiveNode, spec: TaintSpec, { signal }: Write): Promise<boolean> {
  const taints = digList(node.read.raw, "spec", "taints");
  if (taints.some((each) => taintId(each) === taintId(spec))) return false;
  const tags = [...new Set([...taggedTaints(node), taintId(spec)])];
  // Tolerations count their seconds from timeAdded.
  const added = spec.effect === "NoExecute" ? { ...spec, timeAdded: timestamp() } : spec;
  const metadata = { annotations: { [TAINTS_ANNOTATION]: tags.join() } };
  await node.nodes.patch(node.read, { metadata, spec: { taints: [...taints, added] } }, { signal });
  return true;
}

export async function unmark(node: LiveNode, steps: Step[], { signal }: Write): Promise<boolean> {
  const { raw } = node.read;
  const annotations: Record<string, string | null> = {};
  const spec: Record<string, unknown> = {};
  const cordoned = digText(raw, "metadata", "annotations", CORDON_ANNOTATION) !== null;
  if (cordoned && steps.some(({ action }) => action === "Cordon")) {
    annotations[CORDON_ANNOTATION] = null;
    spec.unschedulable = null;
  }
  const asked = new Set(steps.flatMap((step) => (step.action === "Taint" ? taintId(step.taint ?? DEFAULT_TAINT) : [])));
  const tagged = taggedTaints(node);
  const ours = tagged.filter((id) => asked.has(id));
  if (ours.length > 0) {
    annotations[TAINTS_ANNOTATION] = tagged.filter((id) => !asked.has(id)).join() || null;
    spec.taints = digList(raw, "spec", "taints").filter((each) => !ours.includes(taintId(each)));
  }
  if (Object.keys(spec).length === 0) return false;
  await node.nodes.patch(node.read, { metadata: { annotations }, spec }, { signal });
  return true;
}

function taggedTaints({ read }: LiveNode): string[] {
  return digText(read.raw, "metadata", "annotations", TAINTS_ANNOTATION)?.split(",") ?? [];
}

/** Kubernetes tells taints apart by key and effect. */
function taintId(taint: unknown): string {
  return `${digText(taint, "key")}:${digText(taint, "effect")}`;
}
