import { findCondition } from "../judge/match.ts";
import type { NodeFacts } from "../model/facts.ts";

/** Metal3 writes `metal3://NAMESPACE/HOST/MACHINE`, and OpenShift `baremetalhost:///NAMESPACE/HOST/UID`. */
const BARE_METAL_HOST = /^(?:metal3:\/\/|baremetalhost:\/\/\/)([^/]+\/[^/]+)(?:\/[^/]+)?$/;
/** Metal3's older form, which holds the BareMetalHost's UID. */
const BARE_METAL_HOST_UID = /^metal3:\/\/[^/]+$/;
/** What firmware reports where the maker set no UUID: all zeros, all ones, or one of the values below. */
const BLANK = /^(?:[0-]*|[f-]*)$/;
const PLACEHOLDERS: ReadonlySet<string> = new Set([
  "03000200-0400-0500-0006-000700080009",
  "00020003-0004-0005-0006-000700080009",
  "12345678-1234-5678-90ab-cddeefaabbcc",
  "4c4c4544-0000-2010-8020-80c04f202020",
]);

/**
 * Names the computer that a Node runs on; null if nothing does. `others` are the cluster's other Nodes with the same
 * system UUID.
 */
export function hostOf(node: NodeFacts, others: readonly NodeFacts[]): string | null {
  const { providerId, systemUuid } = node;
  const bareMetalHost = providerId?.match(BARE_METAL_HOST)?.[1];
  if (bareMetalHost !== undefined) return `baremetalhost:${bareMetalHost}`;
  if (providerId !== null && BARE_METAL_HOST_UID.test(providerId)) return providerId;
  const isOwn = systemUuid !== undefined && isReal(systemUuid) && others.every((other) => isFormerName(other, node));
  return isOwn ? `uuid:${systemUuid}` : providerId;
}

function isReal(uuid: string): boolean {
  return !BLANK.test(uuid) && !PLACEHOLDERS.has(uuid);
}

/** A Node that fell silent before this one registered may be the same host under its last name. Any other is a clone. */
function isFormerName(other: NodeFacts, { createdAt }: NodeFacts): boolean {
  const ready = findCondition(other.conditions, "Ready");
  return ready?.status === "Unknown" && (ready.lastTransitionAt ?? Infinity) <= (createdAt ?? 0);
}
