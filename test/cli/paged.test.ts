import { beforeAll, expect, test, vi } from "vitest";
import { printReplay } from "../../src/cli/views/replay.ts";
import { LONG_NOT_READY, NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

// What someone who has just been paged must be able to read off.

let fleet: Awaited<ReturnType<typeof startFleet>>;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { one: 8, two: 3 } });
  pointAt(fleet.service);
});

test("a quiet fleet's status is its counts alone", async () => {
  expect(await cli`status`).toMatchObject({ stdout: expect.not.stringContaining("\n\n"), stderr: "" });
});

test("status names the rule, and shows a repair while it runs and after it has ended", async () => {
  const { sim, api } = fleet;
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await fleet.untilWritten("marked", "one-m0");
  const during = await cli`status`;
  expect(during.stdout).toMatch(/one-m0 +UNHEALTHY +UnhealthyNode +Ready=False .*Repairs under way.*IN_PROGRESS/s);
  expect(during.stderr).toContain("fleetmedic explain");
  expect(await output`status -l fleetmedic/cluster=two`).not.toContain("one-m0");
  expect(await json`status`).toMatchObject({
    counts: { unhealthy: 1 },
    troubledMachines: [{ name: "one-m0", verdict: { state: "UNHEALTHY" } }],
    startedRemediations: [{ machineName: "one-m0" }],
    recentRemediations: [],
  });

  sim.joinNode("one", sim.replaceMachine("one", "one-m0")!);
  await api.untilRepair("one-m0", "REPLACED");
  const after = await output`status`;
  expect(after).toMatch(/Repairs of the last hour.*one-m0 +REPLACED/s);
  expect(after).not.toContain("Repairs under way");
});

test("a repair is named by its Machine, its uid or its id", async () => {
  const { id, uid } = await json`wait remediation/one-m0 --for replaced`;
  for (const name of ["one-m0", uid, id]) {
    expect(await json`explain remediation ${name}`).toMatchObject({ uid });
    expect((await json`get remediation ${name}`).items).toMatchObject([{ uid }]);
  }
  expect(await cli`wait remediation/one-m2 --for closed`).toMatchObject({
    code: 1,
    stderr: "error: There is no repair of one-m2.\n",
  });
});

test("a timeline does not call the conditions of a hand-over unchanged", async () => {
  const [changed, unchanged] = (await output`history one-m0 --timeline`).split("Unchanged");
  expect(changed).toMatch(/Machine HealthCheckSucceeded.*Machine OwnerRemediated/s);
  expect(unchanged).toMatch(/Node DiskPressure.*Machine InfrastructureReady/s);
});

test("a Machine that is gone does not read as sick, nor a suspect one as fine", async () => {
  const gone = await output`explain one-m0`;
  expect(gone).toMatch(/State: +GONE.*Last verdict: +UNHEALTHY.*Last repair: +It was replaced by one-m8/s);
  expect(gone).not.toContain("Decision:");
  expect(await output`get machines --state gone`).not.toContain("being repaired");
  fleet.sim.setCondition("one", "one-m1", NOT_READY);
  await fleet.api.untilState("one-m1", "SUSPECT");
  expect(await output`explain one-m1`).toContain("No repair while its timer runs.");
});

test("a slip in a name is pointed out", async () => {
  expect(await cli`get machines -c onee --state unhealthy`).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("warning: There is no cluster named onee."),
  });
  expect((await cli`get machines -c two --state unhealthy`).stderr).toBe("No machines found.\n");
  expect(await cli`explain two`).toMatchObject({ code: 1, stderr: expect.stringContaining("write cluster/two") });
});

test("missing permissions come with the way to get them", async () => {
  const kubeconfig = file(fleet.sim.kubeconfig({ readOnly: true }));
  expect((await cli`register other --kubeconfig ${kubeconfig} --mode enforce`).stderr).toContain("fleetmedic rbac");
});

test("a planned rollout does not read as running, and one at a gate shows in status", async () => {
  const policy = file(workersPolicy({ priority: 1 }));
  const plan = await output`rollout start -f ${policy} --dry-run`;
  expect(plan).toMatch(/workers v2.*Waves/s);
  expect(plan).not.toMatch(/RUNNING|Started/);
  await output`rollout start -f ${policy} --soak 0s --manual-gates`;
  await output`wait rollout/workers --for awaiting-promotion`;
  expect(await output`status`).toMatch(/Rollouts under way.*workers +2 +AWAITING_PROMOTION/s);
});

test("a rollout that was rolled back stays in status, and a dry run of the abort changes nothing", async () => {
  expect(await output`rollout abort workers --dry-run`).toContain("(dry run)");
  expect(await json`status`).toMatchObject({ openRollouts: [{ state: "AWAITING_PROMOTION" }], recentRollbacks: [] });
  await output`rollout abort workers`;
  await output`wait rollout/workers --for rolled-back`;
  expect(await output`status`).toMatch(/Rolled back in the last hour.*workers +2 +ROLLED_BACK/s);
  const { stdout } = await cli`rollout status workers -o wide`;
  expect(stdout).toMatch(/1 not reached.*2 +NOT_REACHED.*two +2 +NOT_REACHED/s);
  expect(stdout).not.toMatch(/waiting/i);
});

test("a Machine is found by its Node's name, and a name that two bear is never given as one's", async () => {
  const { sim, api } = fleet;
  const node = sim.get({ kind: "Node", name: "two-m0", cluster: "two" })!;
  for (const cluster of ["one", "two"]) sim.put({ ...node, metadata: { name: "twin" }, spec: {} }, cluster);
  sim.put({ ...node, metadata: { name: "ip-10-0-0-7" } }, "two");
  sim.patch({ kind: "Machine", name: "two-m0" }, { status: { nodeRef: { name: "ip-10-0-0-7" } } });
  await api.untilCount({ name: "twin" }, 2);
  await api.untilCount({ nodeName: "ip-10-0-0-7" }, 1);
  expect(await json`get node ip-10-0-0-7`).toMatchObject({ name: "two-m0" });
  expect(await cli`get machine twin -o json`).toMatchObject({ code: 2, stdout: "" });
  expect(await json`get machine twin -c two`).toMatchObject({ cluster: { name: "two" } });
});

test("a replay's brief gaps share a row, and a part of them is not given as the whole", () => {
  const gap = (clusterName: string, seconds: number) => ({
    clusterName,
    fromAt: new Date(0).toISOString(),
    toAt: new Date(seconds * 1000).toISOString(),
    reason: "Down.",
  });
  let printed = "";
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((printed += text)));
  const { fromAt, toAt } = gap("", 600);
  const gaps = [gap("brief", 4), gap("brief", 59), gap("long", 60)];
  printReplay({
    policyNames: [],
    drafts: [],
    state: "COMPLETED",
    fromAt,
    toAt,
    summary: { gaps: 40, incidents: [] },
    repairs: [],
    gaps,
  });
  write.mockRestore();
  expect(printed).toMatch(/first 3 of 40.*\n.*\n.*long .*Down\.\n.*2 gaps of under a minute/);
  expect(printed).not.toContain("brief");
});
