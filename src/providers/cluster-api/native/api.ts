import type { KubeClient } from "../../../kube/client.ts";
import { isKubeError, KubeError } from "../../../kube/errors.ts";
import { isRawObject, keyOf, listAll, type RawObject } from "../../../kube/list.ts";
import { preconditionsOf } from "../../feed/object-cache.ts";
import { collectionPath, objectPath } from "../../resource.ts";
import { type CapiVersion, GROUP } from "../names.ts";
import { capiResource } from "../resources.ts";
import { fieldManager } from "./tags.ts";

export type Kind = "Cluster" | "ClusterClass" | "MachineHealthCheck";

export interface Ref {
  kind: Kind;
  namespace: string;
  name: string;
}

/** Runs one write, or throws to forbid it. The signal aborts when the write is no longer allowed. */
export type Permit = <Result>(write: (signal: AbortSignal) => Promise<Result>) => Promise<Result>;

export interface Writer {
  policy: string;
  permit: Permit;
}

const ATTEMPTS = 4;

export function describe({ kind, namespace, name }: Ref): string {
  return `${kind} ${keyOf(namespace, name)}`;
}

/** Kubernetes answers 409 both for this and for a stale resourceVersion. */
export function isManagerConflict(error: unknown): boolean {
  return isKubeError(error, "conflict") && error.message.includes("Apply failed with");
}

/** One management cluster for the length of one pass. Each write carries the preconditions of the copy that it was worked out from. */
export class NativeApi {
  readonly #known = new Map<string, RawObject | null>();
  readonly #listed = new Set<Kind>();

  constructor(
    private readonly client: KubeClient,
    readonly version: CapiVersion,
    private readonly signal: AbortSignal,
  ) {}

  /** Saves a request for each object in the namespace, or in every one. */
  async preload(kind: Kind, namespace: string | null): Promise<void> {
    for (const object of await this.list(kind, namespace)) {
      this.#known.set(
        describe({ kind, namespace: object.metadata.namespace ?? "", name: object.metadata.name }),
        object,
      );
    }
    this.#listed.add(kind);
  }

  async list(kind: Kind, namespace: string | null): Promise<RawObject[]> {
    const parse = (object: RawObject): RawObject => ({ ...object, status: undefined });
    const source = { path: collectionPath(capiResource(this.version, kind), namespace), parse };
    return [...(await listAll(this.client, source, { signal: this.signal })).items.values()];
  }

  async read(ref: Ref): Promise<RawObject | null> {
    const known = this.#known.get(describe(ref));
    if (known !== undefined) return known;
    return this.#listed.has(ref.kind) ? null : this.#reread(ref);
  }

  /** Runs `work` on the object, and again on a fresh copy if that one turns out to be stale. */
  async withObject<Result>(ref: Ref, work: (live: RawObject | null) => Promise<Result>): Promise<Result> {
    let live = await this.read(ref);
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(live);
      } catch (error) {
        if (attempt === ATTEMPTS || !isKubeError(error, "conflict") || isManagerConflict(error)) throw error;
        live = await this.#reread(ref);
      }
    }
  }

  /** With no `live` copy it creates the object. Whatever this policy applied before and now omits is dropped. */
  async apply(
    ref: Ref,
    live: RawObject | null,
    content: { annotations?: Record<string, string>; spec?: unknown },
    { policy, permit, force }: Writer & { force?: boolean },
  ): Promise<RawObject> {
    const { kind, namespace, name } = ref;
    const metadata = { name, namespace, annotations: content.annotations, ...(live && preconditionsOf(live)) };
    const body = { apiVersion: `${GROUP}/${this.version}`, kind, metadata, spec: content.spec };
    // Strict, or a field that an older Cluster API lacks could be dropped unnoticed.
    const query = { fieldManager: fieldManager(policy), fieldValidation: "Strict", force: force ? "true" : undefined };
    return this.#remember(
      ref,
      await permit((signal) => this.client.patch(this.#pathOf(ref), "apply", body, { query, signal })),
    );
  }

  /** For fields that we do not own, and so cannot change by applying. */
  async edit(ref: Ref, live: RawObject, operations: object[], { permit }: Writer): Promise<RawObject> {
    const precondition = { op: "replace", path: "/metadata/resourceVersion", value: live.metadata.resourceVersion };
    const query = { fieldManager: "fleetmedic-restore" };
    return this.#remember(
      ref,
      await permit((signal) =>
        this.client.patch(this.#pathOf(ref), "json", [precondition, ...operations], { query, signal }),
      ),
    );
  }

  async remove(ref: Ref, live: RawObject, { permit }: Writer): Promise<void> {
    const preconditions = preconditionsOf(live);
    await permit((signal) => this.client.deleteIfPresent(this.#pathOf(ref), { preconditions }, { signal }));
    this.#known.set(describe(ref), null);
  }

  async #reread(ref: Ref): Promise<RawObject | null> {
    const found = await this.client.find(this.#pathOf(ref), { signal: this.signal });
    if (found !== null) return this.#remember(ref, found);
    this.#known.set(describe(ref), null);
    return null;
  }

  #remember(ref: Ref, answer: unknown): RawObject {
    if (!isRawObject(answer)) throw new KubeError("protocol", `the answer for ${describe(ref)} is not an object`);
    this.#known.set(describe(ref), answer);
    return answer;
  }

  #pathOf({ kind, namespace, name }: Ref): string {
    return objectPath(capiResource(this.version, kind), namespace, name);
  }
}
