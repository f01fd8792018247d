import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../core/json.ts";
import { valueAt } from "../../manifests/tree.ts";
import { type Applied, serverSideApply } from "./apply.ts";
import { type Json, type KubeObject, notFound, StatusError, timestamp } from "./objects.ts";
import { jsonPatch, mergePatch } from "./patches.ts";
import type { Collection } from "./store.ts";

export interface Write {
  collection: Collection;
  method: string;
  namespace: string | undefined;
  name: string | undefined;
  /** Whether it goes to the status subresource. */
  status: boolean;
  query: URLSearchParams;
  contentType: string;
  body: unknown;
  now: number;
}

export interface Reply {
  code: number;
  body: Json;
}

/** Carries out writes with kube-apiserver's preconditions. It validates no schema and fills in no defaults. */
export class Writer {
  /** By object UID, then by manager and subresource. */
  readonly #applied = new Map<string | undefined, Map<string, Applied>>();

  perform(write: Write): Reply {
    const { collection, method, namespace, name } = write;
    if (name === undefined) {
      if (method !== "POST") throw new StatusError(405, "the server does not allow this method on a collection");
      return { code: 201, body: create(write, write.body) };
    }
    const live = collection.get(namespace, name);
    if (method === "PATCH" && write.contentType === "application/apply-patch+yaml")
      return this.#apply(write, name, live);
    if (!live) throw notFound(collection.resource, name);
    if (method === "PATCH") return { code: 200, body: update(write, live, patched(write, live)) };
    if (method === "DELETE") return { code: 200, body: remove(write, live) };
    if (method !== "PUT") throw new StatusError(405, "the server does not allow this method on an object");
    requireMatch(live, "uid", valueAt(write.body, ["metadata", "uid"]));
    return { code: 200, body: update(write, live, write.body) };
  }

  #apply(write: Write, name: string, live: KubeObject | undefined): Reply {
    const manager = write.query.get("fieldManager");
    if (!manager) throw new StatusError(422, "fieldManager: Required value: is required for apply patch");
    if (!live && write.status) throw notFound(write.collection.resource, name);
    if (!isRecord(write.body) || write.body.kind !== write.collection.resource.kind) {
      throw new StatusError(400, "invalid object type");
    }
    if (!live && valueAt(write.body, ["metadata", "uid"]))
      throw new StatusError(409, "uid mismatch: no existing object");
    const key = `${manager} ${write.status}`;
    const managers = this.#applied.get(live?.metadata.uid) ?? new Map<string, Applied>();
    const force = write.query.get("force") === "true";
    const { object, applied } = serverSideApply(live ?? {}, write.body, managers.get(key), force);
    const body = live ? update(write, live, object) : create(write, object);
    if (!write.query.has("dryRun")) this.#applied.set(body.metadata.uid, managers.set(key, applied));
    return { code: live ? 200 : 201, body };
  }
}

function patched({ contentType, body, collection }: Write, live: KubeObject): unknown {
  if (contentType === "application/merge-patch+json") return mergePatch(live, body);
  if (contentType === "application/json-patch+json") return jsonPatch(live, body);
  if (contentType === "application/strategic-merge-patch+json" && !collection.resource.custom) {
    return mergePatch(live, body, true);
  }
  throw new StatusError(415, "the body of the request was in an unknown format");
}

function asObject({ collection, namespace }: Write, body: unknown): KubeObject {
  if (!isRecord(body) || !isRecord(body.metadata)) throw new StatusError(400, "the body is not a Kubernetes object");
  const { generateName, name = typeof generateName === "string" && generateName + randomBytes(3).toString("hex") } =
    body.metadata;
  if (typeof name !== "string") throw new StatusError(422, "metadata.name: Required value");
  const { apiVersion, kind } = collection.resource;
  return { apiVersion, kind, ...body, metadata: { ...body.metadata, name, ...(namespace ? { namespace } : {}) } };
}

function commit({ collection, query }: Write, object: KubeObject): KubeObject {
  return query.has("dryRun") ? object : collection.put(object);
}

function create(write: Write, body: unknown): KubeObject {
  const { status, ...object } = asObject(write, body);
  const { plural, custom } = write.collection.resource;
  if (write.collection.get(write.namespace, object.metadata.name)) {
    throw new StatusError(409, `${plural} "${object.metadata.name}" already exists`, { reason: "AlreadyExists" });
  }
  const metadata = { ...object.metadata, uid: undefined, generation: custom ? 1 : undefined };
  return commit(write, { ...object, metadata, status: custom ? undefined : status });
}

function requireMatch(live: KubeObject, field: "uid" | "resourceVersion", wanted: unknown): void {
  if (wanted && wanted !== live.metadata[field]) {
    throw new StatusError(409, `Operation cannot be fulfilled on "${live.metadata.name}": its ${field} has changed`);
  }
}

function update(write: Write, live: KubeObject, body: unknown): KubeObject {
  const wanted = asObject(write, body);
  const { uid, resourceVersion, creationTimestamp, deletionTimestamp, generation } = live.metadata;
  requireMatch(live, "resourceVersion", wanted.metadata.resourceVersion);
  // A custom resource's status subresource takes nothing from the metadata but its version.
  if (wanted.metadata.uid && wanted.metadata.uid !== uid && !(write.status && write.collection.resource.custom)) {
    throw new StatusError(422, "metadata.uid: Invalid value: field is immutable");
  }
  const metadata = {
    ...wanted.metadata,
    uid,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
    generation: generation && generation + (isDeepStrictEqual(wanted.spec, live.spec) ? 0 : 1),
  };
  const next = write.status ? { ...live, status: wanted.status } : { ...wanted, metadata, status: live.status };
  if (isDeepStrictEqual(plain(next), plain(live))) return live;
  const stored = commit(write, next);
  if (deletionTimestamp && !next.metadata.finalizers?.length && !write.query.has("dryRun")) {
    write.collection.remove(write.namespace, live.metadata.name);
  }
  return stored;
}

function plain(object: KubeObject): unknown {
  return JSON.parse(JSON.stringify(object));
}

function remove(write: Write, live: KubeObject): Json {
  const { name, uid, finalizers, deletionTimestamp } = live.metadata;
  requireMatch(live, "uid", valueAt(write.body, ["preconditions", "uid"]));
  requireMatch(live, "resourceVersion", valueAt(write.body, ["preconditions", "resourceVersion"]));
  if (deletionTimestamp || write.query.has("dryRun") || valueAt(write.body, ["dryRun"])) return live;
  if (finalizers?.length) {
    return commit(write, { ...live, metadata: { ...live.metadata, deletionTimestamp: timestamp(write.now) } });
  }
  write.collection.remove(write.namespace, name);
  return { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details: { name, uid } };
}
