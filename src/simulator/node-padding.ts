import { createHash } from "node:crypto";
import type { Encode } from "./api/lister.ts";
import type { Json } from "./api/objects.ts";

/** What a Node weighs without its padding. */
const BARE_NODE_BYTES = 2300;
/** A kubelet lists no more. */
const MAX_IMAGES = 50;

function image(index: number): Json {
  const name = `registry.example.com/platform/component-${index}`;
  const digest = createHash("sha256").update(name).digest("hex");
  return { names: [`${name}@sha256:${digest}`, `${name}:v1.${index}.0`], sizeBytes: 40_000_000 + index * 1_234_567 };
}

function managedFields(index: number): Json {
  const fields = (...names: string[]): Json => Object.fromEntries(names.map((name) => [`f:${name}`, {}]));
  const condition = { ".": {}, ...fields("lastHeartbeatTime", "lastTransitionTime", "message", "reason", "status") };
  const labels = ["role", "version", "revision", "group"].map((name) => `agent-${index}.example.com/${name}`);
  const conditions = [1, 2, 3].map((n): [string, Json] => [`k:{"type":"Agent${index}Problem${n}"}`, condition]);
  return {
    manager: `agent-${index}`,
    operation: "Update",
    apiVersion: "v1",
    time: "2025-01-01T00:00:00Z",
    fieldsType: "FieldsV1",
    fieldsV1: {
      "f:metadata": { "f:labels": fields(...labels) },
      "f:status": { "f:conditions": Object.fromEntries(conditions) },
    },
  };
}

function listOfSize(bytes: number, make: (index: number) => Json, most = Infinity): string {
  const length = Math.min(most, Math.max(0, Math.round(bytes / JSON.stringify(make(10)).length)));
  return JSON.stringify(Array.from({ length }, (_, index) => make(index)));
}

/**
 * Nodes are stored small and get their `managedFields` and `images` as they are sent, so that 100,000 of them fit in
 * memory and still cost a client what real ones would.
 */
export function paddingEncoder(nodeBytes: number): Encode {
  const images = listOfSize((nodeBytes - BARE_NODE_BYTES) / 2, image, MAX_IMAGES);
  const managed = listOfSize(nodeBytes - BARE_NODE_BYTES - images.length, managedFields);
  const extend = (object: unknown, field: string, json: string): string => {
    const head = JSON.stringify(object ?? {}).slice(0, -1);
    return `${head}${head.length > 1 ? "," : ""}"${field}":${json}}`;
  };
  return (object) => {
    if (object.kind !== "Node") return JSON.stringify(object);
    const metadata = extend(object.metadata, "managedFields", managed);
    const status = extend(object.status, "images", images);
    return `{"apiVersion":"v1","kind":"Node","metadata":${metadata},"spec":${JSON.stringify(object.spec ?? {})},"status":${status}}`;
  };
}
