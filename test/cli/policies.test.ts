import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { fleetBudget, LONG_NOT_READY, NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;

const rule = { type: "Ready", status: "False", timeoutSeconds: 0 };
const harsh = () => file(workersPolicy({ checks: { unhealthyNodeConditions: [rule] } }));
const activeVersion = async () => (await json`get policy workers`).status.version;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { one: 4, two: 4 }, registration: { mode: "OBSERVE" } });
  pointAt(fleet.service);
  fleet.sim.setCondition("one", "one-m0", NOT_READY);
  await fleet.api.untilState("one-m0", "SUSPECT");
});

describe("apply and diff", () => {
  test("diff shows the lines and the Machines that would change, and stores nothing", async () => {
    const { code, stdout } = await cli`diff -f ${harsh()}`;
    expect(code).toBe(1);
    expect(stdout).toMatch(/^\+ +timeoutSeconds: 0$.*1 newly condemned.*one-m0 .*SUSPECT -> UNHEALTHY/ms);
    expect(await output`apply -f ${harsh()} --dry-run`).toMatch(/updated \(version 2, was 1\) \(dry run\).*one-m0/s);
    expect(await activeVersion()).toBe(1);
  });

  test("what get prints applies again unchanged", async () => {
    const stored = file(await output`get policies -o yaml`);
    expect(await cli`diff -f ${stored}`).toMatchObject({ code: 0, stdout: "" });
    expect(await json`apply -f ${stored}`).toMatchObject({ policies: [{ outcome: "UNCHANGED", version: 1 }] });
  });

  test("bad files give every error, and nothing is stored", async () => {
    const bad = file(
      "apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: { name: x }\nspec:\n  prority: 1\n  delivery: Post\n",
    );
    const { code, stdout, stderr } = await cli`apply -f ${harsh()} -f ${bad} -o json`;
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/:5: spec.prority: .*Did you mean priority\?\nerror: .*:6: spec.delivery/);
    expect(await activeVersion()).toBe(1);
  });

  test("an edit against an outdated version answers no", async () => {
    expect(await cli`apply -f ${harsh()} --expect-version workers=7`).toMatchObject({ code: 1 });
  });

  test("a budget saved by PowerShell is stored, and deleted", async () => {
    const utf16 = Buffer.from(`\uFEFF${JSON.stringify(fleetBudget({ limit: "${LIMIT}" }))}`, "utf16le");
    await output`apply -f ${file(utf16)} --set LIMIT=3`;
    expect(await output`get budgets`).toMatch(/fleet +OK +0\/3/);
    const stale = String((await json`get budget fleet`).status.version + 1);
    expect(await cli`apply -f ${file(utf16)} --set LIMIT=4 --expect-version ${`budget/fleet=${stale}`}`).toMatchObject({
      code: 1,
    });
    expect(await cli`reset budget fleet --expect-version ${stale}`).toMatchObject({ code: 1 });
    expect(await cli`budget delete fleet --expect-version ${stale}`).toMatchObject({ code: 1 });
    expect(await output`budget delete fleet`).toContain("built-in one again");
  });
});

describe("replay", () => {
  test("reports what a draft would have done sooner, with progress apart", async () => {
    // It is half of its zone, so a repair with no timeout first waits 3 s for an incident to show.
    const { sinceAt } = (await fleet.api.machine("one-m0")).verdict;
    await until("that wait is over", () => Date.now() > Date.parse(sinceAt) + 4000);
    const { code, stdout, stderr } = await cli`replay -f ${harsh()} --since 1h -o json`;
    const replay = JSON.parse(stdout);
    expect([code, stderr]).toEqual([0, expect.stringContaining("100%")]);
    expect(replay).toMatchObject({ state: "COMPLETED", repairs: [{ machineName: "one-m0" }] });
    expect(await output`replay show ${replay.id}`).toMatch(/one-m0 +SOONER.*Gaps in history/s);
    expect((await json`replay show ${replay.id} --difference same,added`).repairs).toEqual([]);
    expect(await cli`replay cancel ${replay.id}`).toMatchObject({ code: 1 });
  });
});

describe("rollout", () => {
  test("of a version that condemns too many exits 1, and changes nothing", async () => {
    const { code, stdout } =
      await cli`rollout start -f ${harsh()} --waves 1,50%,100% --soak 0 --max-newly-unhealthy 0 --wait -o json`;
    expect([code, JSON.parse(stdout).state]).toEqual([1, "ROLLED_BACK"]);
    expect(JSON.parse(stdout).clusters).toMatchObject([{ newlyCondemned: ["one-m0"] }, { newlyCondemned: [] }]);
    expect(await cli`rollout status workers`).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(
        /with problems\n.*\n +one .*one-m0.*\n\nEvidence\n.*\n +one +one-m0 .*Ready=False .*PLEG.*\n$/,
      ),
    });
    expect(await activeVersion()).toBe(1);
  });

  test("that halts exits 1, and is aborted", async () => {
    const { code, stdout } = await cli`rollout start -f ${harsh()} --no-rollback --wait -o json`;
    expect([code, JSON.parse(stdout).state]).toEqual([1, "HALTED"]);
    await output`rollout abort workers`;
    await output`wait rollout/workers --for rolled-back`;
  });

  test("is paused, resumed and promoted through a gate to its end", async () => {
    const mild = file(workersPolicy({ priority: 1 }));
    expect((await json`rollout start -f ${mild} --dry-run`).waves).toHaveLength(2);
    await output`rollout start -f ${mild} --wave fleetmedic/cluster=two;soak=0;gate --wave 100% --soak 0 --note Ranked`;
    await output`wait rollout workers --for awaiting-promotion`;
    expect(await output`policy clusters workers`).toMatch(/one +1 .*two +3 +rollout/s);
    expect(await cli`rollout status workers --timeout 0`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The rollout goes on"),
    });
    expect(await json`rollout pause workers`).toMatchObject({ state: "PAUSED" });
    await output`rollout resume workers`;
    await output`wait rollout workers --for awaiting-promotion`;
    await output`rollout promote workers`;
    const { code, stdout, stderr } = await cli`rollout status workers --wait -o wide`;
    expect([code, stderr]).toEqual([0, expect.stringContaining("[####################] 100%")]);
    expect(stdout).toMatch(/COMPLETED.*two +1 +ACTIVE/s);
  });
});

describe("policy", () => {
  test("lists, shows, compares and rolls back versions", async () => {
    expect(await output`policy versions workers`).toMatch(/^3 +yes .*Ranked\n2 +- /m);
    expect(parse(await output`policy show workers v3`).spec.priority).toBe(1);
    expect(await output`policy diff workers 1`).toContain("+  priority: 1");
    expect(await output`policy rollback workers --to-version 1`).toContain("-  priority: 1");
    expect((await json`get policy workers`).spec).toEqual(workersPolicy().spec);
  });

  test("exports, naming what Cluster API cannot express", async () => {
    const { stdout, stderr } = await cli`policy export workers --to v1beta2`;
    expect(stderr).toContain("maxInFlight: cannot be expressed");
    expect((await json`convert -f ${file(stdout)}`).policies).toHaveLength(2);
  });

  test("exports nothing where a rule would be lost, unless told to go on", async () => {
    const checks = { unhealthyNodeTaints: [{ key: "bad", timeoutSeconds: 60 }] };
    await output`apply -f ${file({ ...workersPolicy({ checks, priority: -1 }), metadata: { name: "taints" } })}`;
    expect(await cli`policy export taints --to v1beta2`).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/unhealthyNodeTaints[^]*--allow-lost-rules/),
    });
    expect(await output`policy export taints --to v1beta2 --allow-lost-rules`).toContain("kind: MachineHealthCheck");
    expect(await output`policy export taints`).toContain("unhealthyNodeTaints");
    await output`policy archive taints`;
  });

  test("adopts a cluster's own checks, and archives", async () => {
    fleet.sim.addCluster({
      name: "three",
      machines: 1,
      healthCheck: { checks: { unhealthyNodeConditions: [{ ...rule, timeoutSeconds: 60 }] } },
    });
    await output`wait cluster/three --for healthy`;
    const [{ name }] = (await json`policy adopt three`).policies;
    expect(await output`get policies`).toContain("fleetmedic/cluster=three");
    expect(await output`get advice --type tie`).toContain(name);
    await output`policy archive ${name}`;
    expect(await output`get policies`).not.toContain(name);
    expect(await output`get policies --all`).toContain(name);
  });
});

test("a native delivery is listed, and has nothing to restore or take over while it is withheld", async () => {
  const spec = {
    delivery: "Native",
    remediation: undefined,
    clusterSelector: { matchLabels: { "fleetmedic/cluster": "two" } },
  };
  await output`apply -f ${file({ ...workersPolicy(spec), metadata: { name: "native" } })}`;
  await until("it is withheld", async () => (await json`get deliveries --state withheld`).items.length === 1);
  expect(await output`get deliveries --policy native`).toMatch(/native +two +WITHHELD/);
  expect(await cli`delivery restore native -c two`).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("drifted"),
  });
  expect(await cli`delivery take-over native`).toMatchObject({ code: 1 });
});

test("a tripped budget shows in status, and is reset", async () => {
  fleet.sim.addCluster({ name: "four", machines: 4, labels: { tier: "x" } });
  fleet.sim.addCluster({ name: "five", machines: 4, labels: { tier: "x" } });
  await output`apply -f ${file({ ...fleetBudget({ limit: 1, clusterSelector: { matchLabels: { tier: "x" } } }), metadata: { name: "tight" } })}`;
  for (const cluster of ["four", "five"]) {
    await output`wait cluster ${cluster} --for healthy`;
    await output`mode cluster ${cluster} enforce`;
    fleet.sim.deleteNode(cluster, `${cluster}-m0`);
  }
  await until("it trips", async () => /Tripped budgets.*tight +TRIPPED/s.test(await output`status`));
  await output`reset budget tight --reason Understood`;
  await until("both are repaired", () => fleet.repairs("marked").length === 2);
});

test("a class default is set and cleared", async () => {
  const spec = { workers: { machineDeployments: [{ class: "worker" }] } };
  fleet.sim.put({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "ClusterClass",
    metadata: { name: "standard", namespace: "default" },
    spec,
  });
  await until("the class is found", async () => (await json`get classes`).items.length > 0);
  expect(
    await cli`class set-default standard --workers worker -f ${file("checks:\n  nodeStartupTimeoutSeconds: 5\n")}`,
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(":2: spec.checks.nodeStartupTimeoutSeconds"),
  });
  const [{ name }] = (
    await json`class set-default standard --workers worker --preset cluster-api -f ${file("remediation: { maxInFlight: 2 }")}`
  ).policies;
  expect((await json`get policy ${name}`).spec).toMatchObject({
    presets: ["cluster-api"],
    remediation: { maxInFlight: 2 },
  });
  expect(await output`get class standard`).toContain(`${name} v1`);
  expect(await json`get class standard -n default --registration management`).toMatchObject({
    kind: "List",
    items: expect.arrayContaining([expect.objectContaining({ name: "standard" })]),
  });
  expect(await output`class clear-default standard --workers worker`).toContain("archived");
});

test("a class is taken over from its own check, and a delivery that drifts is restored", async () => {
  const { sim } = fleet;
  const checks = { unhealthyNodeConditions: [{ ...rule, timeoutSeconds: 60 }] };
  const theirs = { kind: "ClusterClass", name: "theirs" };
  sim.put({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "ClusterClass",
    metadata: { name: "theirs", namespace: "default" },
    spec: { workers: { machineDeployments: [{ class: "worker", healthCheck: { checks } }] } },
  });
  sim.addCluster({ name: "six", machines: 1, className: "theirs" });
  await output`wait cluster six --for connected`;
  await output`mode cluster six enforce`;
  await output`class set-default theirs --workers worker --policy ours --preset cluster-api -f ${file("delivery: Native")}`;
  const untilListed = (type: string, policy: string, state: string) =>
    until(`${policy} is ${state}`, async () => {
      await fleet.deliverNow();
      expect(await output`get ${type} --policy ${policy}`).toContain(state);
      return true;
    });
  await untilListed("class-deliveries", "ours", "CONFLICT");
  expect(await output`delivery take-over ours`).toBe("management/default/theirs will be taken over\n");
  await untilListed("class-deliveries", "ours", "IN_CLASS");
  expect(JSON.stringify(sim.get(theirs)?.spec)).toContain('"timeoutSeconds":300');

  await output`mode cluster two enforce`;
  await untilListed("deliveries", "native", "DELIVERED");
  const delivered = {
    kind: "MachineHealthCheck",
    name: sim.list("MachineHealthCheck").find(({ spec }) => spec?.clusterName === "two")!.metadata.name,
  };
  sim.patch(delivered, { spec: { checks } });
  await untilListed("deliveries", "native", "DRIFTED");
  expect(await output`delivery restore native -c two`).toBe("1 delivery will be written again\n");
  await untilListed("deliveries", "native", "DELIVERED");
  expect(JSON.stringify(sim.get(delivered)?.spec)).toContain('"timeoutSeconds":300');
});

test("a Machine whose repair failed gets another once its chain is reset", async () => {
  const templateRef = { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "missing" };
  const spec = { priority: 9, clusterSelector: { matchLabels: { "fleetmedic/cluster": "three" } } };
  const apply = (remediation: object) =>
    output`apply -f ${file({ ...workersPolicy({ ...spec, remediation }), metadata: { name: "reboot" } })}`;
  await apply({ templateRef });
  await output`mode cluster three enforce`;
  fleet.sim.setCondition("three", "three-m0", LONG_NOT_READY);
  await fleet.api.untilHeld("three-m0", "RETRIES_EXHAUSTED");
  await apply({});
  expect(await output`reset chain three-m0`).toContain("The chain of three-m0 is reset");
  await fleet.untilWritten("marked", "three-m0");
});

test("a replay that no worker has taken up is cancelled", async () => {
  pointAt(await startService({ role: "api" }));
  const draft = harsh();
  const start = () => json`replay -f ${draft} --no-wait --since 2020-01-01T00:00:00Z --idempotency-key once`;
  const { id } = await start();
  expect(await start()).toMatchObject({ id });
  expect(await json`replay cancel ${id}`).toMatchObject({ id, state: "CANCELLED" });
  expect(await cli`replay show ${id}`).toMatchObject({ code: 1, stdout: expect.stringContaining("CANCELLED") });
});
