import type { TaintSpec } from "../../core/model/policy.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { NODES, objectPath } from "../resource.ts";
import { CORDON_ANNOTATION, FIELD_MANAGER, TAINTS_ANNOTATION } from "../tags.ts";
import { timestamp } from "./events.ts";
import type { LiveNode, Write } from "./live-machine.ts";

// A mark and its tag go in one patch. A cordon or taint that was there before gets no tag, and so is never undone.

export type NodeMark = "cordon" | TaintSpec;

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

/** A tag outlives a mark that someone lifts. If they have put their own in its place, only the tag is removed. */
export async function unmark(
  node: LiveNode,
  marks: NodeMark[],
  lifted: NodeMark[],
  { signal }: Write,
): Promise<boolean> {
  const { raw } = node.read;
  const annotations: Record<string, string | null> = {};
  const spec: Record<string, unknown> = {};
  const cordoned = digText(raw, "metadata", "annotations", CORDON_ANNOTATION) !== null;
  if (cordoned && marks.includes("cordon")) {
    annotations[CORDON_ANNOTATION] = null;
    // A Drain cordons anew where an earlier step's cordon was lifted.
    const stands = cordonsIn(marks) > cordonsIn(lifted);
    if (stands && !(await isCordonedByOthers(node, signal))) spec.unschedulable = null;
  }
  const asked = new Set(taintsOf(marks).map(taintId));
  const tagged = taggedTaints(node);
  if (tagged.some((id) => asked.has(id))) {
    const lost = taintsOf(lifted).map(taintId);
    const ours = taintsOf(marks).filter((each) => tagged.includes(taintId(each)) && !lost.includes(taintId(each)));
    annotations[TAINTS_ANNOTATION] = tagged.filter((id) => !asked.has(id)).join() || null;
    spec.taints = digList(raw, "spec", "taints").filter((each) => !ours.some((own) => isSameTaint(own, each)));
  }
  if (Object.keys(annotations).length === 0) return false;
  await node.nodes.patch(node.read, { metadata: { annotations }, spec }, { signal });
  return true;
}

/** The API server records who last set each field, so this holds even for a change that we never saw. */
async function isCordonedByOthers({ client, read }: LiveNode, signal: AbortSignal): Promise<boolean> {
  const whole = await client.get(objectPath(NODES, null, read.value.name), { signal });
  return digList(whole, "metadata", "managedFields").some(
    (entry) =>
      digText(entry, "manager") !== FIELD_MANAGER && dig(entry, "fieldsV1", "f:spec", "f:unschedulable") !== undefined,
  );
}

function cordonsIn(marks: NodeMark[]): number {
  return marks.filter((mark) => mark === "cordon").length;
}

function taintsOf(marks: NodeMark[]): TaintSpec[] {
  return marks.filter((mark) => mark !== "cordon");
}

function isSameTaint(own: TaintSpec, found: unknown): boolean {
  return taintId(own) === taintId(found) && (own.value ?? "") === (digText(found, "value") ?? "");
}

function taggedTaints({ read }: LiveNode): string[] {
  return digText(read.raw, "metadata", "annotations", TAINTS_ANNOTATION)?.split(",") ?? [];
}

/** Kubernetes tells taints apart by key and effect. */
function taintId(taint: unknown): string {
  return `${digText(taint, "key")}:${digText(taint, "effect")}`;
}
