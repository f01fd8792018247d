import { expect } from "vitest";
import type { Child } from "../../../src/app/local/child.ts";
import { file, output, pointAt } from "../../cli/support.ts";
import { guardApi, PAUSED } from "../../controller/guard/support.ts";
import { notReadyFor } from "../../core/facts.ts";
import { apiClient, type Untyped } from "../../support/client.ts";
import { ADMIN_TOKEN, startService } from "../../support/service.ts";
import { type Controllers, ManagedCluster } from "./cluster.ts";

const WORKERS = 5;
const TIMEOUT_SECONDS = 60;

export interface DrillLab {
  controllers: Controllers;
  /** Fleetmedic in a process of its own, so that it can be killed. */
  service: { url: string; databaseUrl: string; child: Child };
  /** Runs a watchdog on the management cluster. `killed` tells it that Fleetmedic has just died. */
  watchdog: { killed(): Promise<void> };
  /** How long the Nodes of an outage take to time out, which must let all of them fail first. */
  outageSeconds: number;
}

/** Runs the same three faults on two clusters with the same check, one of them guarded, and returns what became of each. */
export async function drill({ controllers, service, watchdog, outageSeconds }: DrillLab) {
  const size = WORKERS + 1;
  const clusters = await Promise.all(
    ["drill-alone", "drill-guarded"].map(async (name) => {
      const cluster = await ManagedCluster.create(controllers, name, {
        controlPlane: 1,
        workers: WORKERS,
        checked: true,
      });
      await cluster.editWorkers("clusterclasses", { healthCheck: { checks: notReadyFor(TIMEOUT_SECONDS) } });
      await cluster.until("its check has the class's timeout", async () => {
        const [check] = await cluster.list("machinehealthchecks");
        return check.spec.checks.unhealthyNodeConditions[0].timeoutSeconds === TIMEOUT_SECONDS;
      });
      return cluster;
    }),
  );
  const [alone, guarded] = clusters;
  const isPaused = async () => PAUSED in ((await guarded.list("machinehealthchecks"))[0].metadata.annotations ?? {});
  const api = guardApi(apiClient(service.url, ADMIN_TOKEN));
  pointAt({ url: service.url, token: ADMIN_TOKEN });
  await output`register drill --kubeconfig ${file(controllers.server.kubeconfig())} -n ${guarded.name} --mode enforce`;
  expect(await output`guard on registration drill`).toContain("1 check on standby in 1 of 1 cluster");

  async function loneFault(cluster: ManagedCluster) {
    const [sick] = await cluster.names("workers");
    await cluster.setReady(sick, "False", TIMEOUT_SECONDS + 1);
    await cluster.untilRunning(size, [sick]);
    return sick;
  }
  const [, first] = await Promise.all(clusters.map(loneFault));
  await api.untilRepair(first, "REPLACED");
  expect(await isPaused()).toBe(true);

  const struck = await Promise.all(clusters.map((cluster) => cluster.names("workers")));
  const silence = (cluster: ManagedCluster, index: number) =>
    Promise.all(struck[index].map((name) => cluster.setReady(name, "Unknown", TIMEOUT_SECONDS - outageSeconds)));
  await Promise.all(clusters.map(silence));
  await alone.untilRunning(size, struck[0]);
  for (const name of struck[1]) await api.untilHeld(name, "CLUSTER_OUTAGE");
  const isKept = (machine: Untyped) => machine !== undefined && !machine.metadata.deletionTimestamp;
  const lost = await Promise.all(
    clusters.map(async (cluster, index) => {
      const machines = await Promise.all(struck[index].map((name) => cluster.machine(name)));
      return WORKERS - machines.filter(isKept).length;
    }),
  );
  await Promise.all(struck[1].map((name) => guarded.setReady(name, "True")));
  await api.untilCount({ cluster: guarded.name, states: ["HEALTHY"] }, WORKERS);

  await service.child.abort();
  const killedAt = performance.now();
  expect(await isPaused()).toBe(true);
  const [, last] = await Promise.all([...clusters.map(loneFault), watchdog.killed()]);
  const secondsToReplace = Math.round((performance.now() - killedAt) / 1000);
  expect(await isPaused()).toBe(false);

  const returned = guardApi(await startService({ databaseUrl: service.databaseUrl }));
  await returned.untilEvent("WATCHDOG_FIRED", "The watchdog of drill lifted our pauses");
  await guarded.until("its check is on standby again", isPaused);
  expect((await returned.machine(last)).remediations.nodes).toEqual([]);
  return { lostInOutage: { alone: lost[0], guarded: lost[1] }, secondsToReplace };
}
