import { beforeAll, describe, expect, test } from "vitest";
import type { KubeClient } from "../../src/kube/client.ts";
import { isKubeError } from "../../src/kube/errors.ts";
import type { Untyped } from "../support/client.ts";
import { managementServer, uniqueName } from "../support/kube.ts";
import { until } from "../support/until.ts";
import { CAPI, clientOf, simulator } from "./support.ts";

// Every case runs on both servers with the same expectations, so the simulator cannot drift from the real thing.

interface Subject {
  client: KubeClient;
  readOnly: KubeClient;
  stranger: KubeClient;
  namespace: string;
}

const withWrongToken = (kubeconfig: string) => kubeconfig.replace(/"token":"[^"]+"/, '"token":"wrong"');

const subjects: Record<string, () => Promise<Subject>> = {
  "kube-apiserver": async () => {
    const server = await managementServer();
    const namespace = await server.createNamespace();
    const reader = await server.createUser(
      [{ apiGroups: ["*"], resources: ["*"], verbs: ["get", "list", "watch"] }],
      namespace,
    );
    const stranger = clientOf(withWrongToken(server.kubeconfig()));
    return { client: clientOf(server.kubeconfig()), readOnly: clientOf(reader.kubeconfig), stranger, namespace };
  },
  simulator: async () => {
    const sim = await simulator({ owner: false });
    sim.inject(null, { kind: "expire" });
    return {
      client: clientOf(sim.kubeconfig()),
      readOnly: clientOf(sim.kubeconfig({ readOnly: true })),
      stranger: clientOf(withWrongToken(sim.kubeconfig())),
      namespace: "contract",
    };
  },
};

const TYPE = { apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Machine" };
const SPEC = {
  clusterName: "one",
  bootstrap: { dataSecretName: "none" },
  infrastructureRef: { apiGroup: "infrastructure.cluster.x-k8s.io", kind: "TestMachine", name: "m" },
};
const OTHER_UID = "00000000-0000-4000-8000-000000000000";
const condition = (type: string, status: string) => ({
  type,
  status,
  reason: "Test",
  message: "",
  lastTransitionTime: "2025-01-01T00:00:00Z",
});
const statuses = (machine: Untyped) =>
  Object.fromEntries(machine.status.conditions.map((c: Untyped) => [c.type, c.status]));
const outcome = (request: Promise<unknown>) =>
  request.then(
    () => "ok",
    (thrown: unknown) => (isKubeError(thrown) ? `${thrown.status} ${thrown.reason}` : thrown),
  );

describe.each(Object.keys(subjects))("%s", (name) => {
  let subject: Subject;
  let client: KubeClient;
  let machines: string;
  beforeAll(async () => {
    subject = await subjects[name]!();
    ({ client } = subject);
    machines = `${CAPI}/namespaces/${subject.namespace}/machines`;
  });

  const get = (path: string, query = {}): Promise<Untyped> => client.get(path, { query });
  const merge = (path: string, body: object, query = {}): Promise<Untyped> =>
    client.patch(path, "merge", body, { query });

  async function create(metadata = {}) {
    const body = { ...TYPE, metadata: { name: uniqueName("m"), ...metadata }, spec: SPEC };
    const machine: Untyped = await client.create(machines, body);
    const apply = (conditions: object[], query: object, extra = {}): Promise<Untyped> =>
      client.patch(
        `${machines}/${machine.metadata.name}/status`,
        "apply",
        { ...TYPE, metadata: { name: machine.metadata.name, ...extra }, status: { conditions } },
        { query: { fieldManager: "ours", ...query } },
      );
    return { machine, body, apply, path: `${machines}/${machine.metadata.name}` };
  }

  function watch(query: Record<string, string>) {
    let text = "";
    const stop = new AbortController();
    const receiver = { opened() {}, received: (chunk: Buffer) => (text += chunk.toString()) };
    const options = { query: { watch: "true", ...query }, signal: stop.signal, timeoutMs: 60_000 };
    const ended = outcome(client.stream(machines, receiver, options));
    const events = (): Untyped[] =>
      text
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    return { events, ended, stop: () => stop.abort() };
  }

  test("discovery", async () => {
    expect((await get("/version")).major).toBe("1");
    expect((await get("/apis")).groups.map((group: Untyped) => group.name)).toContain("cluster.x-k8s.io");
    expect((await get("/apis/cluster.x-k8s.io")).preferredVersion.version).toBe("v1beta2");
    expect((await get(CAPI)).resources).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: "machines", kind: "Machine", namespaced: true }),
        expect.objectContaining({ name: "machines/status" }),
      ]),
    );
    expect(await outcome(get("/apis/absent.example.com/v1/things"))).toBe("404 null");
  });

  test("creation fills in identity, drops status and refuses a second of the name", async () => {
    const { machine, body } = await create();
    expect(machine.metadata).toMatchObject({ generation: 1, namespace: subject.namespace, uid: expect.any(String) });
    expect(machine.metadata.creationTimestamp).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
    expect(await outcome(client.create(machines, body))).toBe("409 AlreadyExists");
    const withStatus = { ...body, metadata: { generateName: "g-" }, status: { phase: "Running" } };
    expect(await client.create(machines, withStatus)).not.toHaveProperty("status");
    expect(await outcome(get(`${machines}/absent`))).toBe("404 NotFound");
  });

  test("pages are in name order and show the moment of the first", async () => {
    for (const letter of "cab") await create({ name: `page-${letter}`, labels: { case: "pages" } });
    const query = { labelSelector: "case in (pages,other),!absent", limit: "2" };
    const first = await get(machines, query);
    await client.delete(`${machines}/page-c`);
    const second = await get(machines, { ...query, continue: first.metadata.continue });
    expect([...first.items, ...second.items].map((item) => item.metadata.name)).toEqual(["page-a", "page-b", "page-c"]);
    expect(second.metadata.resourceVersion).toBe(first.metadata.resourceVersion);
    expect(second.metadata.continue).toBeFalsy();
    expect((await get(machines, { fieldSelector: "metadata.name=page-b" })).items).toMatchObject([TYPE]);
  });

  test("items of a built-in kind come without their type", async () => {
    const secrets = `/api/v1/namespaces/${subject.namespace}/secrets`;
    await client.create(secrets, { metadata: { name: "one" }, data: { value: "eA==" } });
    const list = await get(secrets);
    expect(list.kind).toBe("SecretList");
    expect(list.items[0]).not.toHaveProperty("kind");
    expect(await get(`${secrets}/one`)).toMatchObject({ kind: "Secret", data: { value: "eA==" } });
  });

  test("a watch resumes after its version and follows objects in and out of its selector", async () => {
    const { resourceVersion } = (await get(machines)).metadata;
    const { path } = await create({ labels: { case: "watch" } });
    const { events, stop } = watch({ resourceVersion, labelSelector: "case=watch" });
    for (const labels of [{ more: "1" }, { case: "other" }, { more: "2" }, { case: "watch" }]) {
      await merge(path, { metadata: { labels } });
    }
    await client.delete(path);
    await until("five events", () => events().length === 5);
    stop();
    expect(events().map(({ type }) => type)).toEqual(["ADDED", "MODIFIED", "DELETED", "ADDED", "DELETED"]);
    const versions = events().map(({ object }) => Number(object.metadata.resourceVersion));
    expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
  });

  test("a watch from version 0 starts with what exists, and ends on time", async () => {
    await create({ labels: { case: "initial" } });
    const { events, ended } = watch({ resourceVersion: "0", labelSelector: "case=initial", timeoutSeconds: "2" });
    expect(await ended).toBe("ok");
    expect(events().map(({ type }) => type)).toEqual(["ADDED"]);
  });

  test("a version that is too old gives an ERROR event on a successful response", async () => {
    const { events, ended } = watch({ resourceVersion: "1" });
    expect(await ended).toBe("ok");
    expect(events()).toMatchObject([{ type: "ERROR", object: { kind: "Status", code: 410, reason: "Expired" } }]);
  });

  test("status and the rest are written apart, and a write that changes nothing keeps the version", async () => {
    const { path } = await create();
    const change = { metadata: { labels: { a: "b" } }, status: { phase: "Running" } };
    expect((await merge(`${path}/status`, change)).metadata.labels).toBeUndefined();
    const labelled = await merge(path, { ...change, status: { phase: "Failed" } });
    expect(labelled).toMatchObject({ metadata: { labels: { a: "b" }, generation: 1 }, status: { phase: "Running" } });
    expect((await merge(path, change)).metadata.resourceVersion).toBe(labelled.metadata.resourceVersion);
    expect((await merge(path, { spec: { providerID: "x://1" } })).metadata.generation).toBe(2);
    await merge(path, { metadata: { labels: { a: "dry" } } }, { dryRun: "All" });
    expect((await get(path)).metadata.labels).toEqual({ a: "b" });
  });

  test("preconditions", async () => {
    const { path, machine, apply } = await create();
    const { resourceVersion, uid } = machine.metadata;
    const labels = { a: "b" };
    await merge(path, { metadata: { resourceVersion, uid, labels } });
    const ready = [condition("Ready", "True")];
    expect({
      mergeStale: await outcome(merge(path, { metadata: { resourceVersion, labels } })),
      mergeOtherUid: await outcome(merge(path, { metadata: { uid: OTHER_UID, labels } })),
      statusOtherUid: await outcome(merge(`${path}/status`, { metadata: { uid: OTHER_UID } })),
      applyStale: await outcome(apply(ready, { force: "true" }, { resourceVersion })),
      deleteStale: await outcome(client.delete(path, { preconditions: { resourceVersion } })),
      deleteOtherUid: await outcome(client.delete(path, { preconditions: { uid: OTHER_UID } })),
      failedTest: await outcome(client.patch(path, "json", [{ op: "test", path: "/metadata/uid", value: "x" }])),
      strategic: await outcome(client.patch(path, "strategic", { metadata: { labels } })),
      deleteRight: await outcome(client.delete(path, { preconditions: { uid } })),
      applyGone: await outcome(apply(ready, {})),
    }).toEqual({
      mergeStale: "409 Conflict",
      mergeOtherUid: "422 Invalid",
      statusOtherUid: "ok",
      applyStale: "409 Conflict",
      deleteStale: "409 Conflict",
      deleteOtherUid: "409 Conflict",
      failedTest: "422 Invalid",
      strategic: "415 UnsupportedMediaType",
      deleteRight: "ok",
      applyGone: "404 NotFound",
    });
  });

  test("apply keeps others' conditions, needs force to take one, and drops its own when left out", async () => {
    const { apply } = await create();
    await apply([condition("Ready", "True"), condition("HealthCheckSucceeded", "True")], { fieldManager: "theirs" });
    const mark = [condition("HealthCheckSucceeded", "False"), condition("OwnerRemediated", "False")];
    expect(await outcome(apply(mark, {}))).toBe("409 Conflict");
    expect(statuses(await apply(mark, { force: "true" }))).toEqual({
      Ready: "True",
      HealthCheckSucceeded: "False",
      OwnerRemediated: "False",
    });
    expect(statuses(await apply([condition("HealthCheckSucceeded", "True")], {}))).toEqual({
      Ready: "True",
      HealthCheckSucceeded: "True",
    });
  });

  test("a JSON patch edits lists and escaped keys", async () => {
    const { path } = await create({ annotations: { "a/b": "1", c: "2" }, finalizers: ["example.com/a"] });
    const patched: Untyped = await client.patch(path, "json", [
      { op: "remove", path: "/metadata/annotations/a~1b" },
      { op: "add", path: "/metadata/finalizers/-", value: "example.com/b" },
    ]);
    expect(patched.metadata.annotations).toEqual({ c: "2" });
    expect(patched.metadata.finalizers).toEqual(["example.com/a", "example.com/b"]);
  });

  test("a finalizer holds a deletion", async () => {
    const { path } = await create({ finalizers: ["example.com/hold"] });
    expect(await client.delete(path)).toHaveProperty("metadata.deletionTimestamp");
    await merge(path, { metadata: { finalizers: null } });
    expect(await client.find(path)).toBeNull();
    expect(await client.deleteIfPresent(path, { preconditions: { uid: OTHER_UID } })).toBe(false);
  });

  test("credentials, permissions and access reviews", async () => {
    const { path } = await create();
    expect(await outcome(subject.stranger.get(path))).toBe("401 Unauthorized");
    expect(await outcome(subject.readOnly.get(path))).toBe("ok");
    expect(await outcome(subject.readOnly.delete(path))).toBe("403 Forbidden");
    const review = (verb: string) =>
      subject.readOnly.create("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", {
        spec: {
          resourceAttributes: { namespace: subject.namespace, group: "cluster.x-k8s.io", resource: "machines", verb },
        },
      });
    expect(await review("watch")).toMatchObject({ status: { allowed: true } });
    expect(await review("patch")).toMatchObject({ status: { allowed: false } });
  });
});

test("a real server accepts every object that the simulator makes", async () => {
  const sim = await simulator();
  const server = await managementServer();
  const namespace = await server.createNamespace();
  const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 300 }] };
  sim.addCluster({ name: "one", namespace, machines: 1, controlPlane: 1, className: "basic", healthCheck: { checks } });
  const query = "?fieldValidation=Strict";
  for (const kind of ["Cluster", "MachineDeployment", "MachineSet", "Machine", "MachineHealthCheck"]) {
    expect(sim.list(kind).length).toBeGreaterThan(0);
    for (const { status, ...object } of sim.list(kind)) {
      const path = `${CAPI}/namespaces/${namespace}/${kind.toLowerCase()}s`;
      await server.post(path + query, { ...object, metadata: { ...object.metadata, resourceVersion: "" } });
      if (status) await server.patch(`${path}/${object.metadata.name}/status${query}`, { status });
    }
  }
  const node: Untyped = await clientOf(sim.kubeconfig({ cluster: `${namespace}/one` })).get("/api/v1/nodes/one-m0");
  await server.post(`/api/v1/nodes${query}&dryRun=All`, {
    ...node,
    metadata: { ...node.metadata, resourceVersion: "" },
  });
});
