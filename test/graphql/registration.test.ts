import { beforeAll, describe, expect, test } from "vitest";
import { createCipher } from "../../src/services/cipher.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { onCleanup } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { act, createToken } from "./seed.ts";

let sim: Awaited<ReturnType<typeof startSimulator>>;
let service: TestService;
let id: string;

const FIELDS = "registration { id name provider management mode labels method namespace lifecycle } warnings";
const register = (input: object) =>
  act(
    service,
    "clusterRegister",
    "ClusterRegisterInput",
    { name: "hub", kubeconfig: sim.kubeconfig(), ...input },
    FIELDS,
  );
const update = (input: object) =>
  act(service, "registrationUpdate", "RegistrationUpdateInput", { id, ...input }, FIELDS);
const cluster = async (name: string, on = service) =>
  (
    await on.query("query ($name: String!) { cluster(name: $name) { id mode method labels connection { state } } }", {
      name,
    })
  ).cluster;
const change = async (mutation: string, input: object, token?: string) =>
  act(
    service,
    mutation,
    `C${mutation.slice(1)}Input`,
    input,
    "cluster { mode method lifecycle labels } warnings",
    token,
  );
const connected = (name: string, on = service) =>
  until(`${name} is connected`, async () => (await cluster(name, on))?.connection.state === "CONNECTED");
const registrationCount = async () =>
  (await service.query("{ registrations { totalCount } }")).registrations.totalCount;

beforeAll(async () => {
  sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  sim.addCluster({ name: "one", machines: 1, labels: { env: "prod" } });
  sim.addCluster({ name: "two", machines: 1 });
  service = await startService();
});

describe("registering", () => {
  test.each([
    [() => ({ name: "Not/A Name" }), "INVALID", "name"],
    [() => ({ kubeconfig: null }), "INVALID", "kubeconfig"],
    [() => ({ inCluster: true }), "INVALID", "kubeconfig"],
    [() => ({ namespace: "../kube-system" }), "INVALID", "namespace"],
    [() => ({ pollIntervalSeconds: 0 }), "INVALID", "pollIntervalSeconds"],
    [() => ({ labels: { "fleetmedic/cluster": "other" } }), "INVALID", "labels"],
    [() => ({ kubeconfig: "not: [yaml" }), "KUBECONFIG", "kubeconfig"],
    [() => ({ kubeconfig: sim.kubeconfig({ readOnly: true }), mode: "ENFORCE" }), "PERMISSION", "kubeconfig"],
  ])("is refused with the field at fault, and nothing is stored (%#)", async (input, code, field) => {
    expect((await register(input())).userErrors[0]).toMatchObject({ code, field });
    expect(await registrationCount()).toBe(0);
  });

  test("in a dry run tries the cluster and stores nothing", async () => {
    expect((await register({ dryRun: true })).registration).toMatchObject({
      provider: "CLUSTER_API",
      management: true,
    });
    expect(await registrationCount()).toBe(0);
  });

  test("follows each Cluster, in observe mode, and a repeat of its key gets the same answer", async () => {
    const input = { kubeconfig: sim.kubeconfig({ readOnly: true }), labels: { region: "eu" }, idempotencyKey: "once" };
    const first = await register(input);
    ({ id } = first.registration);
    expect(await register(input)).toEqual(first);
    await connected("one");
    await connected("two");
    expect(await cluster("one")).toMatchObject({
      mode: "OBSERVE",
      labels: { env: "prod", region: "eu", "fleetmedic/management": "hub" },
    });
  });

  test.each([
    [{}, "name"],
    [{ name: "again" }, "kubeconfig"],
    [{ name: "part", namespace: "default" }, "kubeconfig"],
  ])("the same name or Machines again, as %j, is refused", async (input, field) => {
    expect((await register(input)).userErrors).toMatchObject([
      { code: "ALREADY_EXISTS", field, message: expect.stringContaining("hub") },
    ]);
  });

  test("leaves the credentials nowhere in the database in the clear", async () => {
    const { database } = service.backend;
    const access = JSON.parse(
      service.backend.cipher.open((await database.registration.findFirstOrThrow()).sealedAccess!),
    );
    const secret = JSON.parse(access.cluster.text).users[0].user.token;
    expect(secret).toMatch(/\w{16}/);
    const dump = await database.$queryRaw`SELECT schema_to_xml('public', true, true, '')::text AS text`;
    expect(JSON.stringify(dump)).toContain("hub");
    expect(JSON.stringify(dump)).not.toContain(secret);
  });
});

describe("a move out of observe mode", () => {
  test("is refused while the credentials cannot write; a scoped admin is not told the details", async () => {
    const { id: clusterId } = await cluster("one");
    const token = await createToken(service, "prod-admin", "ADMIN", { clusterSelector: "env=prod" });
    expect((await update({ mode: "ENFORCE" })).userErrors[0].code).toBe("PERMISSION");
    expect((await change("clusterUpdate", { id: clusterId, mode: "APPROVE" })).userErrors[0].code).toBe("PERMISSION");
    expect((await change("clusterUpdate", { id: clusterId, mode: "APPROVE" }, token)).userErrors).toMatchObject([
      { code: "REFUSED" },
    ]);
    await expect(change("clusterUpdate", { id: clusterId, setLabels: { env: "dev" } }, token)).rejects.toMatchObject({
      code: "FORBIDDEN",
    });
    const check = (mode?: string) => act(service, "registrationCheck", "RegistrationCheckInput", { id, mode });
    expect([(await check()).userErrors, (await check("ENFORCE")).userErrors[0].code]).toEqual([[], "PERMISSION"]);
    expect((await cluster("one")).mode).toBe("OBSERVE");
  });

  test("is made with credentials that can, and the move back needs no answer from the cluster", async () => {
    expect((await update({ mode: "ENFORCE", kubeconfig: sim.kubeconfig() })).userErrors).toEqual([]);
    expect((await cluster("two")).mode).toBe("ENFORCE");
    sim.inject(null, { kind: "down" });
    const back = await update({ mode: "OBSERVE" }).finally(() => sim.heal(null));
    expect(back.registration.mode).toBe("OBSERVE");
  });
});

describe("one cluster", () => {
  test("keeps its own settings over its registration's until they are cleared", async () => {
    const { id: clusterId } = await cluster("one");
    const own = await change("clusterUpdate", {
      id: clusterId,
      mode: "APPROVE",
      method: "POLL",
      setLabels: { env: "stage", tier: "gold" },
    });
    expect(own.cluster).toMatchObject({ mode: "APPROVE", method: "POLL", labels: { env: "stage", tier: "gold" } });
    await update({ removeLabels: ["region"], setLabels: { site: "b" } });
    const cleared = await change("clusterUpdate", { id: clusterId, mode: null, removeLabels: ["env"] });
    expect(cleared.cluster).toMatchObject({
      mode: "OBSERVE",
      method: "POLL",
      labels: { env: "prod", tier: "gold", site: "b" },
    });
    expect(cleared.cluster.labels).not.toHaveProperty("region");
    expect(cleared.warnings).toEqual([expect.stringContaining("env stays")]);
  });

  test("and its registration refuse an edit that expects an older version", async () => {
    const { cluster: seen } = await service.query(
      '{ cluster(name: "one") { id settingsVersion registration { version } } }',
    );
    const edits = [
      () => change("clusterUpdate", { id: seen.id, expectedVersion: seen.settingsVersion }),
      () => update({ expectedVersion: seen.registration.version }),
    ];
    for (const edit of edits) {
      expect((await edit()).userErrors).toEqual([]);
      expect((await edit()).userErrors).toMatchObject([{ code: "VERSION_CONFLICT", field: "expectedVersion" }]);
    }
  });

  test("that is removed keeps its Machines' records, and comes back when it is restored", async () => {
    const { id: clusterId } = await cluster("two");
    expect((await change("clusterRestore", { id: clusterId })).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
    expect((await change("clusterRemove", { id: clusterId })).cluster.lifecycle).toBe("REMOVING");
    await until("it is removed", async () => (await cluster("two")) === null);
    const { machine } = await service.query('{ machine(name: "two-m0") { goneAt cluster { lifecycle } } }');
    expect(machine).toEqual({ goneAt: expect.any(String), cluster: { lifecycle: "REMOVED" } });

    expect((await change("clusterRestore", { id: clusterId })).userErrors).toEqual([]);
    await connected("two");
    await until(
      "its Machine is back",
      async () => (await service.query('{ machine(name: "two-m0") { goneAt } }')).machine.goneAt === null,
    );
  });
});

describe("the encryption key", () => {
  const [oldKey, newKey] = [Buffer.alloc(32, 7), Buffer.alloc(32, 8)];
  const startWith = (key: Buffer, previous?: Buffer) =>
    startService({
      databaseUrl: service.databaseUrl,
      env: {
        FLEETMEDIC_ENCRYPTION_KEY: key.toString("base64"),
        FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS: previous?.toString("base64") ?? "",
      },
    });

  test("must be the right one to start, and after a rotation only the new one is", async () => {
    await service.stop();
    await expect(startWith(newKey)).rejects.toThrow("FLEETMEDIC_ENCRYPTION_KEY is not the key");
    await (await startWith(newKey, oldKey)).stop();
    await expect(startWith(oldKey)).rejects.toThrow("FLEETMEDIC_ENCRYPTION_KEY is not the key");
    service = await startWith(newKey);
    sim.addCluster({ name: "three", machines: 1 });
    await connected("three");
  });

  test("seals the same text differently each time, and notices any change to it", () => {
    const cipher = createCipher(newKey);
    const sealed = cipher.seal("pässword");
    expect([cipher.open(sealed), cipher.seal("pässword") === sealed]).toEqual(["pässword", false]);
    for (let place = 0; place < sealed.length - 1; place++) {
      const altered = sealed.slice(0, place) + (sealed[place] === "A" ? "B" : "A") + sealed.slice(place + 1);
      expect(() => cipher.open(altered)).toThrow("A stored secret");
    }
  });
});

test("a removed registration frees its name and its server, and every change to it is in the audit log", async () => {
  await act(service, "registrationRemove", "RegistrationRemoveInput", { id, reason: "moving" });
  await until("it is removed", async () => (await registrationCount()) === 0);
  expect((await update({ method: "POLL" })).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
  expect((await register({})).userErrors).toEqual([]);
  const { auditLog } = await service.query(
    '{ auditLog(filter: { subject: "registration/hub" }) { nodes { action } } }',
  );
  const updates = Array.from({ length: 4 }, () => "registrationUpdate");
  expect(auditLog.nodes.map(({ action }) => action)).toEqual([
    "clusterRegister",
    "registrationRemove",
    ...updates,
    "clusterRegister",
  ]);
});
