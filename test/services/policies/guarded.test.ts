import { expect, test } from "vitest";
import { guardApi, HEALTH_CHECK } from "../../controller/guard/support.ts";
import { simulator } from "../../simulator/support.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { rolloutApi, rule } from "../rollouts/support.ts";
import { callerWith, codes, policy, policyApi, where } from "./support.ts";

test("a policy that would blind a guarded check is refused to a team, and counted by an admin's preview", async () => {
  const sim = await simulator({ nodeBytes: 1000, owner: false });
  sim.addCluster({ name: "shop", machines: 3, labels: { team: "shop" }, healthCheck: HEALTH_CHECK });
  const service = await startService();
  const api = guardApi(service);
  await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" });
  await api.untilCount({ states: ["HEALTHY"] }, 3);
  const team = await callerWith(service, "OPERATOR", "team=shop");
  const withRules = (...unhealthyNodeConditions: object[]) =>
    policy("shop", { ...where({ team: "shop" }), checks: { unhealthyNodeConditions } });
  const disk = rule("DiskPressure", "True", 60);
  const dryRun = { dryRun: true };
  expect(codes(await team.apply([withRules(disk)], dryRun))).toEqual([]);

  await api.on({ clusterId: (await api.standing("shop")).id });
  await until("the check is seen to be guarded", async () => {
    return (await rolloutApi(service).preview(withRules(disk))).preview.rulesLostCount === 3;
  });

  expect((await team.apply([withRules(disk)])).userErrors).toMatchObject([
    {
      code: "REFUSED",
      message: expect.stringMatching(/shop would lose Ready=False of the guarded MachineHealthCheck/),
    },
  ]);
  expect(codes(await team.apply([withRules(disk, ...HEALTH_CHECK.checks.unhealthyNodeConditions)], dryRun))).toEqual(
    [],
  );
  expect(codes(await policyApi(service).apply([withRules(disk)]))).toEqual([]);
  expect(codes(await team.apply([withRules({ ...disk, timeoutSeconds: 90 })]))).toEqual([]);
});
