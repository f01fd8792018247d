import { expect, test } from "vitest";
import { mayHoldPauses } from "../../../src/core/guard/model.ts";
import type { ApiRequest } from "../../../src/simulator/api/server.ts";
import { simulator } from "../../simulator/support.ts";
import { LONG_NOT_READY } from "../../support/fleet.ts";
import { isMarked } from "../../support/objects.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { checkOf, guardApi, HEALTH_CHECK, PAUSED, TAG, watchdogOn } from "./support.ts";

const isLeaseWrite = ({ method, path }: ApiRequest) => method === "POST" && path.includes("/leases");
const isCheckWrite = ({ method, path }: ApiRequest) => method === "PATCH" && path.includes("/machinehealthchecks/");
const isMachineWrite = ({ method, path }: ApiRequest) => method === "PATCH" && path.includes("/machines/");

test("a stop before or after any write leaves a repairer, and the next process finishes the work", async () => {
  const sim = await simulator({ nodeBytes: 1000, controllers: true, owner: false });
  sim.addCluster({ name: "one", namespace: "one", machines: 3, healthCheck: HEALTH_CHECK });
  const check = checkOf(sim, "one");
  const marked = () => sim.list("Machine").filter(isMarked).length;
  let service = await startService();
  const { databaseUrl } = service;
  const target = {
    registrationId: (await guardApi(service).register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" })).id,
  };
  sim.setCondition("one/one", sim.machines("one/one"), { ...LONG_NOT_READY, status: "Unknown" });
  await until("its own check has marked all in the outage", () => marked() === 3);

  /** Each stop comes with one request unanswered: never carried out, or carried out with its answer lost. */
  async function stopAtEach(
    steps: [(request: ApiRequest) => boolean, "before" | "after"][],
    begin: () => Promise<unknown>,
  ) {
    for (const [index, [isStep, moment]] of steps.entries()) {
      let reached = false;
      sim.intercept((request, phase) => {
        if (phase === moment && isStep(request)) reached = true;
        else if (!reached || phase === "after" || request.method === "GET") return undefined;
        return new Promise(() => {});
      });
      if (index === 0) await begin();
      else service = await startService({ databaseUrl });
      await until(`${isStep.name} is reached`, () => reached);
      const { guardRecord } = await service.backend.database.cluster.findFirstOrThrow();
      await service.stop();
      // A pause never stands without its tag, nor without a record that it may.
      const { [PAUSED]: pause, [TAG]: lease } = check.annotations();
      expect(pause).toBe(lease && `fleetmedic:${lease}`);
      expect(pause === undefined || mayHoldPauses(guardRecord)).toBe(true);
    }
    sim.intercept(null);
    service = await startService({ databaseUrl });
  }

  const steps = [isLeaseWrite, isCheckWrite, isMachineWrite].flatMap(
    (step) =>
      [
        [step, "before"],
        [step, "after"],
      ] as const,
  );
  await stopAtEach(steps, () => guardApi(service).on(target));
  await guardApi(service).untilGuard("one", "GUARDING");
  await until("every mark is withdrawn", () => marked() === 0);

  await stopAtEach(
    [
      [isCheckWrite, "before"],
      [isCheckWrite, "after"],
    ],
    () => guardApi(service).off(target),
  );
  await guardApi(service).untilGuard("one", "OFF");
  expect(check.annotations()).toEqual({});
  await until("its own check acts again", () => marked() === 3);
  expect((await watchdogOn(sim.kubeconfig()).pass()).leases).toEqual([]);
});
