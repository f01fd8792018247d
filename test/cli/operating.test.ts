// An operator's day, in order, on one service and one simulated fleet.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { RESOURCES } from "../../src/cli/resources/index.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { onCleanup } from "../support/cleanup.ts";
import { LONG_NOT_READY, NOT_READY, operator, READY, workersPolicy } from "../support/fleet.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { cli, completions, file, json, output, pointAt, runCli } from "./support.ts";

let sim: Awaited<ReturnType<typeof startSimulator>>;
let service: TestService;
let api: ReturnType<typeof operator>;

const marks = (kind: string) =>
  sim
    .repairs()
    .filter((repair) => repair.kind === kind)
    .map(({ machine }) => machine);
const names = ({ items }: { items: { name: string }[] }) => items.map(({ name }) => name);

beforeAll(async () => {
  sim = await startSimulator({ nodeBytes: 1000, owner: false });
  onCleanup(() => sim.stop());
  sim.addCluster({ name: "one", machines: 12, labels: { env: "prod" } });
  sim.addCluster({ name: "two", machines: 110 });
  service = await startService();
  api = operator(service);
  pointAt(service);
});

/** As people keep it: the certificate in a file beside it. */
function kubeconfigWithCertificateFile() {
  const kubeconfig = parse(sim.kubeconfig());
  const { server, "certificate-authority-data": certificate } = kubeconfig.clusters[0].cluster;
  kubeconfig.clusters[0].cluster = { server, "certificate-authority": "ca.crt" };
  const path = file(stringify(kubeconfig));
  writeFileSync(join(dirname(path), "ca.crt"), Buffer.from(certificate, "base64"));
  return path;
}

describe("registering", () => {
  test("an empty fleet is no error", async () => {
    expect(await cli`get clusters`).toEqual({ code: 0, stdout: "", stderr: "No clusters found.\n" });
    expect(await json`get machines`).toEqual({ apiVersion: "v1", kind: "List", items: [] });
  });

  test("a kubeconfig that is refused says why, and a dry run stores nothing", async () => {
    const kubeconfig = parse(sim.kubeconfig());
    kubeconfig.users[0].user = { token: "wrong" };
    expect(await cli`register eu --kubeconfig ${file(kubeconfig)}`).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/credentials/),
    });
    expect(await output`register eu --kubeconfig ${file(sim.kubeconfig())} --dry-run`).toContain("(dry run)");
    expect(names(await json`get registrations`)).toEqual([]);
  });

  test("inlines certificate files, and follows each Cluster", async () => {
    expect(await output`register eu --kubeconfig ${kubeconfigWithCertificateFile()} --label region=eu`).toMatch(
      /^eu registered: a management cluster .* in observe mode/,
    );
    await output`apply -f ${file(workersPolicy())}`;
    for (const name of ["one", "two"]) await output`wait cluster ${name} --for healthy`;
    expect(names(await json`get clusters -l region=eu,env=prod`)).toEqual(["one"]);
  });

  test("labels, modes and polling are set on a cluster or its registration", async () => {
    await output`register eu --update --label tier=gold`;
    await output`mode registration/eu approve`;
    await output`mode cluster two observe`;
    await output`label cluster two a=b c=d`;
    await output`label cluster two a-`;
    await output`poll cluster two 2s`;
    const two = await json`get cluster two`;
    expect(two).toMatchObject({
      mode: "OBSERVE",
      method: "POLL",
      pollIntervalSeconds: 2,
      labels: { tier: "gold", c: "d" },
    });
    expect(two.labels.a).toBeUndefined();
    await output`mode cluster two inherit`;
    await output`poll cluster two inherit`;
    expect(await json`get cluster/two`).toMatchObject({ mode: "APPROVE", method: "WATCH" });
    expect(await cli`label cluster two e=f --expect-version ${String(two.settingsVersion)}`).toMatchObject({ code: 1 });
    const { version } = await json`get registration eu`;
    await output`register eu --expect-version ${String(version)} --label e=f`;
    expect(await cli`register eu --expect-version ${String(version)} --label e=g`).toMatchObject({ code: 1 });
  });
});

describe("looking", () => {
  test("problems come first, and healthy Machines are one row", async () => {
    sim.setCondition("one", "one-m3", { ...LONG_NOT_READY, message: "\u001b]0;owned\u0007\u009b2J\nfake row" });
    sim.setCondition("one", "one-m1", NOT_READY);
    await api.untilHeld("one-m3", "AWAITING_APPROVAL");
    await output`wait one-m1 --for state=SUSPECT`;
    await api.untilCount({ states: ["HEALTHY"] }, 120);
    expect((await output`get machines`).split("\n")).toEqual([
      expect.stringMatching(/^CLUSTER +NAME +STATE/),
      expect.stringMatching(/one-m3 +UNHEALTHY +UnhealthyNode .*held: AWAITING_APPROVAL$/),
      expect.stringMatching(/one-m1 +SUSPECT .*timer ends in/),
      expect.stringMatching(/120 Machines +HEALTHY/),
      "",
    ]);
    expect(await output`status`).toMatch(/1 unhealthy, 1 suspect, 120 healthy; 1 held.*one-m3.*Awaiting approval/s);
  });

  test("lists are read past one page, and narrowed", async () => {
    expect(new Set(names(await json`get machines`)).size).toBe(122);
    expect((await output`get machines --all --no-headers -c two`).trim().split("\n")).toHaveLength(110);
    expect(names(await json`get machines --hold awaiting-approval -l pool=workers`)).toEqual(["one-m3"]);
    expect(await cli`get machines --all --limit 3`).toMatchObject({
      stderr: expect.stringContaining("Only the first 3"),
    });
    expect(await cli`get machines -l a=b=c`).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: Invalid selector/),
    });
  });

  test.each([
    ["machines --decision hold", ["one-m3"]],
    ["machines --reason UnhealthyNode --state unhealthy", ["one-m3"]],
    ["machines --reason NodeDeleted", []],
    ["machines --ready false", ["one-m3", "one-m1"]],
    ["clusters --state connected --registration eu", ["one", "two"]],
    ["clusters --state unreachable", []],
    ["clusters --registration us", []],
    ["remediations --state open", ["one-m3"]],
    ["remediations --state closed", []],
    ["remediations --until 1h", []],
    ["alerts --machine one-m3 --type remediation-proposed", ["one-m3"]],
    ["alerts --machine one-m1", []],
    ["events --machine one-m3 --severity critical", []],
    ["policies --class standard", []],
  ])("`get %s` lists %j", async (line, expected) => {
    const { items } = JSON.parse((await runCli(["get", ...line.split(" "), "-o", "json"])).stdout);
    expect(items.map(({ name, machineName }) => name ?? machineName)).toEqual(expected);
  });

  test("a cluster names its worker", async () => {
    const [{ name }] = (await json`get workers`).items;
    expect(await output`get clusters -o wide`).toContain(name);
  });

  test("explain gives the evidence, the hold, the policy and the age of the data", async () => {
    expect(await output`explain one-m3`).toMatch(
      /UNHEALTHY.*Data from:.*AWAITING_APPROVAL.*Ready=False +5m .*fired.*workers v1/s,
    );
    expect(await output`explain one-m1 -o wide`).toMatch(/Next deadline:.*nodeStartupTimeoutSeconds +600/s);
    expect(await output`describe cluster one`).toMatch(/one-workers +10\/12.*zone-a/s);
    expect(await cli`explain nobody`).toMatchObject({ code: 1, stdout: "" });
  });

  test.each([
    "explain one-m3",
    "get machines -o wide",
    "get events",
    "history one-m3",
    "history one-m3 --timeline",
    "explain one-m3 -o json",
    "explain one-m3 -o yaml",
  ])("`%s` neutralises control characters from the cluster", async (line) => {
    const { stdout } = await runCli(line.split(" "));
    expect(stdout).toContain("owned");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(stdout).not.toMatch(/^fake row/m);
  });

  test("JSON and YAML still hold the text as it was", async () => {
    const message = expect.stringContaining("\u0007\u009b2J\nfake row");
    expect((await json`explain one-m3`).node.conditions).toContainEqual(expect.objectContaining({ message }));
    expect(parse(await output`explain one-m3 -o yaml`).node.conditions).toContainEqual(
      expect.objectContaining({ message }),
    );
  });

  test("history is oldest first, and statistics count what fired", async () => {
    expect((await json`history one-m3 --kind verdict --since 1h`).entries.at(-1).message).toMatch(/^UNHEALTHY/);
    expect((await json`history cluster/one`).entries.length).toBeGreaterThan(0);
    expect(await output`statistics conditions -c one --condition Ready!=True`).toMatch(/Ready!=True +node +2 /);
    expect(await output`statistics conditions --longer-than 5m`).toContain("UNAIDED-LONGER");
    expect((await json`statistics joins --longer-than 1d`).durations).toMatchObject({ longerThan: 0 });
    expect(await json`statistics joins`).toMatchObject({ neverJoined: 0 });
  });

  test("wait exits 1 at its timeout", async () => {
    expect(await cli`wait one-m3 --for healthy --timeout 0`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("machine/one-m3 is unhealthy"),
    });
  });
});

describe("repairing", () => {
  test.each([
    ["approve ", "one-m3"],
    ["cancel ", "one-m3"],
    ["explain two-m109", "two-m109"],
    ["repair -c one one-m11", "one-m11"],
    ["repair -c two one-m11", ""],
    ["explain cluster/t", "cluster/two"],
    ["hold cluster o", "one"],
    ["get machines -c t", "two"],
    ["get policy w", "workers"],
    ["rollout status ", "workers"],
    ["policy adopt o", "one"],
    ["reset budget ", "fleet"],
  ])("%j completes to %j", async (line, expected) => {
    expect(await completions(line)).toBe(expected);
  });

  test("an approval marks the Machine, a dry run does not, and a cancellation withdraws the mark", async () => {
    const [{ uid }] = (await json`get approvals`).items;
    await output`approve one-m3 --dry-run`;
    const { items } = await json`get remediation ${uid}`;
    expect(items).toMatchObject([{ state: "PROPOSED" }]);
    for (const name of [items[0].id, "remediation/one-m3"]) {
      expect(await output`approve ${name} --dry-run`).toContain("one-m3 is approved");
    }
    await output`approve ${uid} --reason ${"Looked at it"}`;
    await until("it is marked", () => marks("marked").includes("one-m3"));
    expect(await cli`approve ${uid}`).toMatchObject({ code: 1 });
    await output`cancel one-m3`;
    await output`wait remediation ${uid} --for withdrawn`;
    expect(marks("withdrawn")).toEqual(["one-m3"]);
    expect(await output`explain remediation ${uid}`).toMatch(/WITHDRAWN.*Approved by: +admin/s);
    expect(await cli`wait remediation ${uid} --for replaced`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("will not change"),
    });
    expect(await output`get audit --type remediationApprove`).toContain("Looked at it");
    sim.setCondition("one", ["one-m1", "one-m3"], READY);
  });

  test("a rejection marks nothing", async () => {
    sim.setCondition("one", "one-m4", LONG_NOT_READY);
    await api.untilRepair("one-m4", "PROPOSED");
    await output`reject one-m4`;
    await api.untilRepair("one-m4", "REJECTED");
    expect(marks("marked")).toEqual(["one-m3"]);
    expect(await cli`reject one-m5`).toMatchObject({ code: 1, stderr: expect.stringContaining("no open repair") });
    sim.setCondition("one", "one-m4", READY);
  });

  test("a hold stops a requested repair until it is released", async () => {
    await output`hold pool/one-workers -c one --reason Upgrade --for 1d`;
    await output`hold cluster/one --reason Other`;
    await output`release cluster one`;
    expect(await output`get holds`).toMatch(/^TARGET.*\npool\/one-workers in one .*Upgrade\n$/);
    await output`repair one-m5 --reason ${"Failing disk"}`;
    await api.untilHeld("one-m5", "HELD");
    expect(marks("marked")).not.toContain("one-m5");
    await output`release pool one-workers -c one`;
    await until("it is marked", () => marks("marked").includes("one-m5"));
    await output`cancel one-m5`;
  });

  test("one of two holds on the same thing must be named", async () => {
    const { hold } = await json`hold fleet --reason First`;
    await output`hold fleet --reason Second`;
    expect(await cli`release fleet`).toMatchObject({ code: 2, stderr: expect.stringContaining(`hold/${hold.id}`) });
    await output`release hold ${hold.id}`;
    await output`release fleet`;
    expect(await cli`release fleet`).toMatchObject({ code: 1 });
  });

  test("a reset with nothing to reset answers no", async () => {
    expect(await cli`reset chain one-m6`).toMatchObject({ code: 1 });
    expect(await cli`reset budget nothing`).toMatchObject({ code: 1 });
  });
});

describe("running the service", () => {
  test("a token sees only its clusters, may do only what its role allows, and ends when revoked", async () => {
    const token = (await output`token create team --role viewer -l env=prod --expires-in 1h`).trim();
    expect(await cli`token create all --role admin -l ${""}`).toMatchObject({ code: 2 });
    pointAt({ url: service.url, token });
    expect(await output`whoami`).toContain("viewer on env=prod");
    expect(names(await json`get clusters`)).toEqual(["one"]);
    expect(await output`status`).not.toContain("two");
    expect(await output`doctor`).toMatch(/SKIPPED +permissions/);
    expect(await cli`hold cluster/one --reason x`).toMatchObject({ code: 3 });
    pointAt(service);
    await output`token revoke team`;
    pointAt({ url: service.url, token });
    expect(await cli`whoami`).toMatchObject({ code: 3, stdout: "" });
    pointAt(service);
  });

  test("a receiver is added, tested, changed in part and deleted", async () => {
    let status = 200;
    const authorizations: unknown[] = [];
    const server = createServer((request, response) => {
      authorizations.push(request.headers.authorization);
      response.writeHead(status).end();
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onCleanup(() => server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook`;

    expect(
      await output`receiver create hook --kind webhook --url-file ${file(`${url}\n`)} --authorization-file ${file("Bearer x\n")} --severity critical`,
    ).toContain("Signing secret");
    await output`receiver test hook`;
    expect(authorizations).toContain("Bearer x");
    status = 400;
    expect(await cli`receiver test hook`).toMatchObject({ code: 1 });
    await output`receiver update hook -l env=prod --pause`;
    expect(await json`get receiver hook`).toMatchObject({
      paused: true,
      filter: { severities: ["CRITICAL"], clusterSelector: "env=prod" },
    });
    expect(await json`receiver redeliver hook`).toEqual({ queuedCount: 0 });
    expect(await json`get receiver-deliveries hook --state failed`).toMatchObject({ items: [] });
    await output`receiver delete hook`;
    expect(await cli`get receiver hook`).toMatchObject({ code: 1 });
  });

  test.each(RESOURCES.map((resource) => resource.names[0]))("`get %s` prints a table and JSON", async (type) => {
    const { items } = await json`get ${type}`;
    expect((await output`get ${type} -o wide`) === "").toBe(items.length === 0);
  });

  test("doctor passes, and then names a cluster that is down", async () => {
    expect(await json`doctor --mode enforce`).toMatchObject({ healthy: true });
    sim.inject("two", { kind: "down" });
    await output`wait cluster/two --for unreachable`;
    expect(await cli`doctor eu`).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAILED +cluster\/eu\/default\/two.*WARNING +clusters: 1 of 2/s),
    });
    sim.heal("two");
  });

  test("a cluster is removed and restored, and a registration goes with its clusters", async () => {
    await output`cluster remove two --force`;
    await output`wait cluster/two --for delete`;
    await output`cluster restore two`;
    await output`wait cluster/two --for connected`;
    await output`unregister eu`;
    await until("no cluster is left", async () => (await json`get clusters`).items.length === 0);
  });
});
