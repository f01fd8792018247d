import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import https from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import type { Untyped } from "./client.ts";
import { type Crd, type CrdOptions, NAMESPACED_COLLECTIONS, schemalessCrd } from "./crds.ts";
import { testProgram } from "./programs.ts";
import { run } from "./run.ts";
import { until } from "./until.ts";

export interface KubeAddress {
  url: string;
  /** In PEM. */
  ca: string;
  /** An administrator's. */
  token: string;
}

export interface PolicyRule {
  apiGroups?: string[];
  resources?: string[];
  resourceNames?: string[];
  nonResourceURLs?: string[];
  verbs: string[];
}

const RBAC = "/apis/rbac.authorization.k8s.io/v1";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

export function uniqueName(prefix: string): string {
  return `${prefix}-${randomBytes(4).toString("hex")}`;
}

/** A test's own client for a real kube-apiserver. It shares no code with the client under test. */
export class KubeServer implements KubeAddress {
  readonly url: string;
  readonly ca: string;
  readonly token: string;
  readonly #agent: https.Agent;

  constructor({ url, ca, token }: KubeAddress) {
    this.url = url;
    this.ca = ca;
    this.token = token;
    this.#agent = new https.Agent({ keepAlive: true, ca, timeout: 30_000 });
  }

  kubeconfig(token = this.token, server = this.url): string {
    const cluster = { server, "certificate-authority-data": Buffer.from(this.ca).toString("base64") };
    return JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": "test",
      clusters: [{ name: "test", cluster }],
      users: [{ name: "test", user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    });
  }

  /** Throws an error with a `status` unless the answer is a success. A PATCH is a merge patch by default. */
  async request(
    method: string,
    path: string,
    body?: unknown,
    options: { token?: string; contentType?: string } = {},
  ): Promise<Untyped> {
    const payload = body === undefined ? "" : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${options.token ?? this.token}`,
      "content-type": options.contentType ?? (method === "PATCH" ? "application/merge-patch+json" : "application/json"),
      "content-length": Buffer.byteLength(payload),
    };
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      https
        .request(this.url + path, { method, headers, agent: this.#agent }, resolve)
        .on("error", reject)
        .end(payload);
    });
    const answer = await text(reply);
    const status = reply.statusCode ?? 0;
    if (status >= 300) throw Object.assign(new Error(`${method} ${path}: ${answer.slice(0, 2000)}`), { status });
    return answer.startsWith("{") ? JSON.parse(answer) : answer;
  }

  get(path: string): Promise<Untyped> {
    return this.request("GET", path);
  }

  post(path: string, body: unknown): Promise<Untyped> {
    return this.request("POST", path, body);
  }

  patch(path: string, body: unknown): Promise<Untyped> {
    return this.request("PATCH", path, body);
  }

  delete(path: string): Promise<Untyped> {
    return this.request("DELETE", path);
  }

  async createNamespace(): Promise<string> {
    const name = uniqueName("test");
    await this.post("/api/v1/namespaces", { metadata: { name } });
    // No controller is there to empty a deleted namespace. The server may lack a collection, or be stopped by now.
    onCleanup(() =>
      Promise.allSettled(
        NAMESPACED_COLLECTIONS.map(([api, plural]) => this.delete(`${api}/namespaces/${name}/${plural}`)),
      ),
    );
    return name;
  }

  /** A service account with exactly these rights: in one namespace, or else everywhere. */
  async createUser(rules: PolicyRule[], namespace?: string) {
    const name = uniqueName("user");
    const home = namespace ?? "default";
    const accounts = `/api/v1/namespaces/${home}/serviceaccounts`;
    // The last rule shows when the authorizer has caught up with the binding.
    const marker = { apiGroups: ["test.fleetmedic"], resources: ["markers"], verbs: ["get"] };
    const [kind, roles] = namespace
      ? ["Role", `${RBAC}/namespaces/${namespace}/role`]
      : ["ClusterRole", `${RBAC}/clusterrole`];
    await this.post(accounts, { metadata: { name } });
    await this.post(`${roles}s`, { metadata: { name }, rules: [...rules, marker] });
    await this.post(`${roles}bindings`, {
      metadata: { name },
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind, name },
      subjects: [{ kind: "ServiceAccount", name, namespace: home }],
    });
    const token: string = (await this.post(`${accounts}/${name}/token`, { spec: { expirationSeconds: 86_400 } })).status
      .token;
    const spec = { resourceAttributes: { namespace, group: "test.fleetmedic", resource: "markers", verb: "get" } };
    await until("the user has its rights", async () => {
      const reviews = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
      return (await this.request("POST", reviews, { spec }, { token })).status.allowed;
    });
    return { name, token, kubeconfig: this.kubeconfig(token) };
  }

  addCrd(options: CrdOptions): Promise<void> {
    return this.installCrd(schemalessCrd(options));
  }

  async installCrd(crd: Crd): Promise<void> {
    await this.post(CRDS, crd).catch((error) => {
      if (error.status !== 409) throw error;
    });
    const [plural, ...group] = crd.metadata.name.split(".");
    const api = `/apis/${group.join(".")}/${crd.spec.versions.find(({ storage }) => storage)?.name}`;
    await until(`${crd.metadata.name} is served`, async () => {
      await this.get(`${api}/${plural}?limit=1`);
      return (await this.get(api)).resources.some(({ name }: { name: string }) => name === plural);
    });
  }

  async kubectl(args: string[], input?: string): Promise<string> {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "config"), this.kubeconfig());
    const flags = [`--kubeconfig=${join(folder, "config")}`, `--cache-dir=${folder}`];
    return run(await testProgram("kubectl"), [...flags, ...args], { input });
  }
}
