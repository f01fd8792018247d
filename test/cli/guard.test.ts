import { beforeAll, describe, expect, test } from "vitest";
import type { Simulator } from "../../src/simulator/simulator.ts";
import { checkOf, guardApi, HEALTH_CHECK, PAUSED, TAG } from "../controller/guard/support.ts";
import { simulator } from "../simulator/support.ts";
import { LONG_NOT_READY, workersPolicy } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

describe("guard, as a script drives it", () => {
  let sim: Simulator;
  let api: ReturnType<typeof guardApi>;
  let kubeconfig: string;

  beforeAll(async () => {
    sim = await simulator({ nodeBytes: 1000, owner: false });
    for (const name of ["one", "two"])
      sim.addCluster({
        name,
        namespace: name,
        zones: [name],
        labels: { name },
        machines: 3,
        healthCheck: HEALTH_CHECK,
      });
    const service = await startService();
    api = guardApi(service);
    pointAt(service);
    kubeconfig = file(sim.kubeconfig());
    await output`register prod --kubeconfig ${kubeconfig} --mode enforce`;
  });

  test("on refuses until a watchdog reports, and returns only once the checks are paused", async () => {
    expect(await cli`guard on registration prod`).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--no-watchdog"),
    });
    const risky = await cli`guard on registration prod --no-watchdog --dry-run`;
    expect(risky).toMatchObject({ code: 0, stderr: expect.stringContaining("nothing repairs") });
    expect(await output`watchdog --kubeconfig ${kubeconfig} --once`).toContain("No check has a pause");

    expect(await output`guard on registration prod`).toContain("2 checks on standby in 2 of 2 clusters");
    expect(Object.keys(checkOf(sim, "two").annotations())).toEqual([PAUSED, TAG]);
    expect(await output`watchdog --kubeconfig ${kubeconfig} --once --after 20s`).toContain("2 checks, is not overdue");
    expect(await output`guard status`).toMatch(/prod\/one\/one +enforce +guarding +fleetmedic/);
    expect(await output`explain cluster/one`).toMatch(/Repairs now: +fleetmedic/);
    expect((await cli`doctor`).code).toBe(0);
  });

  test("off takes a selector, and on a registration then keeps that choice", async () => {
    await output`guard off -l name=two`;
    expect([checkOf(sim, "two").annotations(), PAUSED in checkOf(sim, "one").annotations()]).toEqual([{}, true]);
    expect((await cli`guard on registration prod`).stderr).toContain("keep guard off, as was set for each: two");
    expect((await json`guard on cluster two`).clusters).toMatchObject([{ guard: { pausedChecks: ["two-workers"] } }]);
  });

  test("on, advice and doctor name a policy that leaves a guarded check's faults unrepaired", async () => {
    const disk = { type: "DiskPressure", status: "True", timeoutSeconds: 60, alertOnly: true };
    const [ready] = HEALTH_CHECK.checks.unhealthyNodeConditions;
    const applyRules = (...unhealthyNodeConditions: object[]) =>
      api.apply(
        workersPolicy({ clusterSelector: { matchLabels: { name: "two" } }, checks: { unhealthyNodeConditions } }),
      );
    const warning =
      /Policy workers outranks guarded checks that repair for Ready=False.*3 Machines in (cluster )?two\)/;
    await output`guard off cluster two`;
    await applyRules(disk, { ...ready, alertOnly: true });
    expect((await cli`guard on cluster two`).stderr).toMatch(warning);
    await until("advice names it", async () => (await output`get advice`).includes("outranks guarded checks"));
    expect((await cli`doctor`).stdout).toMatch(warning);

    await applyRules(disk, ...HEALTH_CHECK.checks.unhealthyNodeConditions);
    expect((await cli`guard on cluster two`).stderr + (await output`get advice`)).not.toContain("outranks guarded");
  });

  test("off lists what is overdue, and in an outage needs --yes", async () => {
    sim.setCondition("one/one", sim.machines("one/one"), LONG_NOT_READY);
    await api.untilHeld("one-m2", "CLUSTER_OUTAGE");
    for (const refused of [
      await cli`guard off cluster one`,
      await cli`mode cluster one observe`,
      await cli`unregister prod`,
    ])
      expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/--yes.*one\/one-m2/s) });
    expect(await cli`guard off cluster one --yes`).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("mark 3 Machines"),
    });
    expect(checkOf(sim, "one").annotations()).toEqual({});
  });

  test("doctor fails once the watchdog has stopped reporting", async () => {
    sim.remove({ kind: "Lease", namespace: "kube-public", name: "fleetmedic-watchdog" });
    expect(await cli`doctor`).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("No watchdog reports in prod"),
    });
  });

  test("watchdog --once lifts a pause whose Lease is silent, and no other", async () => {
    const lease = "fleetmedic-0123456789ab-1";
    checkOf(sim, "one").annotate({ [PAUSED]: `fleetmedic:${lease}`, [TAG]: lease });
    expect(await output`watchdog --kubeconfig ${kubeconfig} --once --after 20s`).toContain(
      "Lifted the pause on one/one-workers",
    );
    expect([checkOf(sim, "one").annotations(), PAUSED in checkOf(sim, "two").annotations()]).toEqual([{}, true]);
  });

  test("Gardener is refused with the reason", async () => {
    const { seed, namespace } = sim.addShoot({ name: "shoot", machines: 1 });
    const [own, ofSeed] = ["shoot", seed].map((cluster) => file(sim.kubeconfig({ cluster })));
    await output`register shoot --kubeconfig ${own} --machines-kubeconfig ${ofSeed} -n ${namespace}`;
    const refused = await cli`guard on registration shoot --no-watchdog`;
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("no pause for a pool's health rule") });
  });

  test("bad input is named", async () => {
    const answers = [
      await cli`guard on`,
      await cli`guard on cluster one -l a=b`,
      await cli`guard off -l ${""}`,
      await cli`guard on -l name=three`,
      await cli`watchdog --kubeconfig ${kubeconfig} --after 2s`,
      await cli`watchdog --kubeconfig ${file("clusters: []")} --once`,
      await cli`watchdog --kubeconfig ${file(sim.kubeconfig({ cluster: "one/one" }))} --once`,
    ];
    expect(answers.map(({ code }) => code)).toEqual([2, 2, 2, 1, 2, 2, 3]);
    expect(answers.at(-1).stderr).toContain("not a management cluster");
  });
});
