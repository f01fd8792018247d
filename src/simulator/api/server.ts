import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { isRecord } from "../../core/json.ts";
import { messageOf } from "../../kube/errors.ts";
import { valueAt } from "../../manifests/tree.ts";
import { discovery } from "./discovery.ts";
import { evictPod } from "./eviction.ts";
import { type Encode, endlessPage, Lister } from "./lister.ts";
import { notFound, StatusError, type Resource } from "./objects.ts";
import { filterOf } from "./selectors.ts";
import { Store } from "./store.ts";
import { Watch } from "./watch.ts";
import { Writer } from "./writes.ts";

export type Fault =
  /** Once: open connections are reset, watches end in the middle of an event, get a 410, or go silent for ever. */
  | { kind: "reset" | "halfLine" | "expire" | "freeze" }
  /** Until healed: every request is reset, gets no answer, or watches look alive but hold their events back. */
  | { kind: "down" | "hang" | "lag" }
  /** Until healed: every request gets this status. */
  | { kind: "status"; code: number; retryAfterSeconds?: number }
  /** Until healed: writes get a 429, while reads and watches go on. */
  | { kind: "throttle"; retryAfterSeconds: number }
  /** Until healed: a list of Nodes has page after page of made-up ones. Open watches get a 410, so that they list. */
  | { kind: "endless" };

export interface ApiRequest {
  at: number;
  /** Null for the management cluster. */
  cluster: string | null;
  user: string;
  method: string;
  /** Without its query. */
  path: string;
  labelSelector?: string;
  body: unknown;
}

export interface LoggedWrite extends ApiRequest {
  status: number;
}

export type Interceptor = (request: ApiRequest, phase: "before" | "after") => void | Promise<void>;

/** What the servers of one simulator share. */
export interface Shared {
  encode: Encode;
  writes: LoggedWrite[];
  interceptor: Interceptor | null;
  /** Whether a workload cluster spreads each watch event over several lines. */
  indentWatches: boolean;
}

interface User {
  name: string;
  readOnly: boolean;
}

const RESOURCE_PATH =
  /^\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+)(\/status)?)?$/;
const EVICTION_PATH = /^\/api\/v1\/namespaces\/([^/]+)\/pods\/([^/]+)\/eviction$/;
const ACCESS_REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
const PIECE_LENGTH = 48 * 1024;
const PASSING_FAULTS: Fault["kind"][] = ["reset", "halfLine", "expire", "freeze"];
const READ_VERBS: unknown[] = ["get", "list", "watch"];

/** One simulated cluster's API. */
export class ApiServer {
  readonly store: Store;
  readonly #cluster: string | null;
  readonly #shared: Shared;
  readonly #users = new Map<string | undefined, User>();
  readonly #open = new Map<ServerResponse, Watch | null>();
  readonly #lister = new Lister();
  readonly #writer = new Writer();
  #fault: Fault | null = null;

  constructor(cluster: string | null, resources: readonly Resource[], shared: Shared) {
    this.store = new Store(resources);
    this.#cluster = cluster;
    this.#shared = shared;
  }

  get watched(): boolean {
    return [...this.#open.values()].some(Boolean);
  }

  get fault(): Fault | null {
    return this.#fault;
  }

  issueToken(user: User): string {
    const token = randomBytes(16).toString("hex");
    this.#users.set(`Bearer ${token}`, user);
    return token;
  }

  /** As on a real server, watches that are open go on. */
  revokeTokens(): void {
    this.#users.clear();
  }

  inject(fault: Fault): void {
    const { kind } = fault;
    if (!PASSING_FAULTS.includes(kind)) this.#fault = fault;
    if (kind === "expire" || kind === "endless") {
      for (const collection of this.store.collections) collection.compact();
      this.#lister.compact();
    }
    for (const [response, watch] of this.#open) {
      if (kind === "reset" || kind === "down" || kind === "status") response.destroy();
      else if (kind === "freeze" || kind === "hang") watch?.freeze();
      else if (kind === "halfLine") watch?.endMidLine();
      else watch?.catchUp();
    }
  }

  heal(): void {
    const wasHanging = this.#fault?.kind === "hang";
    this.#fault = null;
    for (const [response, watch] of this.#open) {
      if (wasHanging) response.destroy();
      else watch?.catchUp();
    }
  }

  async handle(incoming: IncomingMessage, response: ServerResponse, url: URL): Promise<void> {
    if (this.#fault?.kind === "down") return void response.destroy();
    this.#open.set(response, null);
    response.on("close", () => this.#open.delete(response));
    if (this.#fault?.kind === "hang") return;

    const { method = "GET", headers } = incoming;
    const user = this.#users.get(headers.authorization);
    const request: ApiRequest = {
      at: Date.now(),
      cluster: this.#cluster,
      user: user?.name ?? "",
      method,
      path: url.pathname,
      labelSelector: url.searchParams.get("labelSelector") ?? undefined,
      body: method === "GET" ? null : parseBody(await text(incoming)),
    };
    await this.#shared.interceptor?.(request, "before");
    let answer: Answer | null;
    try {
      this.#admit(request, user, response);
      answer = this.#route(request, { user, query: url.searchParams, contentType: headers["content-type"], response });
    } catch (error) {
      const { code, status } = error instanceof StatusError ? error : new StatusError(500, messageOf(error));
      answer = { code, json: JSON.stringify(status) };
    }
    if (!answer) return;
    if (isWrite(request)) this.#shared.writes.push({ ...request, status: answer.code });
    await this.#shared.interceptor?.(request, "after");
    const date = new Date(this.store.now()).toUTCString();
    response.writeHead(answer.code, { "content-type": "application/json", date });
    await sendInPieces(response, answer.json);
  }

  #admit(request: ApiRequest, user: User | undefined, response: ServerResponse): asserts user is User {
    const fault = this.#fault;
    if (fault?.kind === "status" || (fault?.kind === "throttle" && isWrite(request))) {
      if (fault.retryAfterSeconds) response.setHeader("retry-after", fault.retryAfterSeconds);
      throw new StatusError(fault.kind === "status" ? fault.code : 429, "a simulated fault");
    }
    if (!user) throw new StatusError(401, "Unauthorized");
    if (user.readOnly && isWrite(request))
      throw new StatusError(403, `User "${user.name}" cannot write ${request.path}`);
  }

  /** Null if the answer is a watch. */
  #route({ method, path, body }: ApiRequest, { user, query, contentType = "", response }: Context): Answer | null {
    const { encode } = this.#shared;
    if (path === ACCESS_REVIEWS) return review(body, user);
    const [, podNamespace, pod] = EVICTION_PATH.exec(decodeURIComponent(path)) ?? [];
    if (podNamespace && pod && method === "POST")
      return { code: 201, json: JSON.stringify(evictPod(this.store, podNamespace, pod, body)) };
    const [, core, group, namespace, plural = "", name, status] = RESOURCE_PATH.exec(decodeURIComponent(path)) ?? [];
    const collection = this.store.find(core ?? group ?? "", plural);
    if (!collection) return this.#discover(path);
    if (method !== "GET") {
      const write = { collection, method, namespace, name, query, contentType, body };
      const reply = this.#writer.perform({ ...write, status: Boolean(status), now: this.store.now() });
      return { code: reply.code, json: JSON.stringify(reply.body) };
    }
    if (name !== undefined) {
      const object = collection.get(namespace, name);
      if (!object) throw notFound(collection.resource, name);
      return { code: 200, json: encode(object) };
    }
    const filter = filterOf(namespace, query);
    if (!["true", "1"].includes(query.get("watch") ?? "")) {
      if (this.#fault?.kind === "endless" && plural === "nodes") {
        return { code: 200, json: endlessPage(collection, query, encode) };
      }
      return { code: 200, json: this.#lister.page(collection, filter, query, encode) };
    }
    const lagging = (): boolean => this.#fault?.kind === "lag";
    if (this.#open.has(response)) {
      const indented = this.#shared.indentWatches && this.#cluster !== null;
      this.#open.set(response, new Watch({ collection, filter, query, response, encode, lagging, indented }));
    }
    return null;
  }

  #discover(path: string): Answer {
    const resources = this.store.collections.map(({ resource }) => resource);
    const found = discovery(path.replace(/\/$/, ""), resources);
    return found ? { code: 200, json: JSON.stringify(found) } : { code: 404, json: "404 page not found\n" };
  }
}

interface Answer {
  code: number;
  json: string;
}

interface Context {
  user: User;
  query: URLSearchParams;
  contentType: string | undefined;
  response: ServerResponse;
}

/** A TLS connection keeps a buffer as large as its largest write, which over a fleet's lists would be gigabytes. */
async function sendInPieces(response: ServerResponse, body: string): Promise<void> {
  // As text, since every 64 MiB of buffers has V8 collect the whole heap, which holds the fleet.
  let at = 0;
  while (body.length - at > PIECE_LENGTH && !response.destroyed) {
    const splitsCharacter = (body.codePointAt(at + PIECE_LENGTH - 1) ?? 0) > 0xffff;
    const piece = body.slice(at, at + PIECE_LENGTH + Number(splitsCharacter));
    at += piece.length;
    await new Promise((resolve) => response.write(piece, resolve));
  }
  response.end(body.slice(at));
}

function isWrite({ method, path }: ApiRequest): boolean {
  return method !== "GET" && path !== ACCESS_REVIEWS;
}

function parseBody(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return null;
  }
}

function review(body: unknown, user: User): Answer {
  if (!isRecord(body)) throw new StatusError(400, "the body is not a SelfSubjectAccessReview");
  const allowed = !user.readOnly || READ_VERBS.includes(valueAt(body, ["spec", "resourceAttributes", "verb"]));
  const type = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview" };
  return { code: 201, json: JSON.stringify({ ...body, ...type, status: { allowed } }) };
}
