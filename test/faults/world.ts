import type { ApiRequest } from "../../src/simulator/api/server.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { onCleanup } from "../support/cleanup.ts";
import { fleetBudget, operator, workersPolicy } from "../support/fleet.ts";
import { until } from "../support/until.ts";
import { startDeployment } from "./deployment.ts";
import { Failures, TIMEOUT_SECONDS } from "./failures.ts";
import { seeded } from "./random.ts";
import { startSubscribers } from "./subscribers.ts";

export const BUDGET_LIMIT = 5;
/** Twice the policy's timeout: a worker that trusted such a clock would condemn every blip, or nothing. */
export const WORKER_SKEWS_MS = [2 * TIMEOUT_SECONDS * 1000, -2 * TIMEOUT_SECONDS * 1000, 0];
const MACHINES_EACH = 20;

const SPEC = {
  selector: { matchLabels: { pool: "workers" } },
  checks: {
    unhealthyNodeConditions: [
      ...["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds: TIMEOUT_SECONDS })),
      { type: "ReadonlyFilesystem", status: "True", timeoutSeconds: 0 },
    ],
  },
  // Only the budget may hold a repair back, so that every other failure is due.
  remediation: {
    maxInFlight: "100%",
    brakes: { clusterOutage: { enabled: false }, zoneOutage: { enabled: false }, chain: { enabled: false } },
  },
};
const CORDON_POLICY = {
  ...workersPolicy({
    ...SPEC,
    clusterSelector: { matchLabels: { "fleetmedic/cluster": "plain" } },
    priority: 1,
    remediation: { ...SPEC.remediation, steps: [{ action: "Cordon" }] },
  }),
  metadata: { name: "cordon" },
};
const TIGHT_BUDGET = {
  ...fleetBudget({
    limit: BUDGET_LIMIT,
    windowSeconds: 86_400,
    clusterShare: "100%",
    clusterSelector: { matchLabels: { budget: "tight" } },
  }),
  metadata: { name: "tight" },
};

interface Trap {
  matches: (request: ApiRequest, phase: string) => boolean;
  spring: () => Promise<void>;
}

/** A deployment on a simulated fleet in `enforce` mode, with every Machine judged healthy. */
export async function startWorld(build: string, seed: number) {
  const beganAt = Date.now();
  const journal: string[] = [];
  const note = (line: string) => void journal.push(`${((Date.now() - beganAt) / 1000).toFixed(1)} ${line}`);

  const sim = await startSimulator({ nodeBytes: 4000, heartbeatSeconds: 30, owner: { delayMs: 300, drainMs: 300 } });
  onCleanup(() => sim.stop());
  const machines = MACHINES_EACH;
  const shoot = sim.addShoot({ name: "shoot", machines });
  sim.addNodesOnly({ name: "plain", machines });
  const clusters = {
    /** Their connections are left alone, so that a fault aimed at one of their Machines finds its moment. */
    calm: sim.addClusters(9, { prefix: "calm", machines }),
    noisy: sim.addClusters(4, { prefix: "noisy", machines }),
    polled: sim.addClusters(2, { prefix: "polled", machines }),
    budgeted: sim.addClusters(3, { prefix: "budgeted", machines, labels: { budget: "tight" } }),
    /** It may stay unreadable for a minute after an episode, so no other episode aims at it. */
    flooded: sim.addClusters(1, { prefix: "flooded", machines }),
    /** Their Machines are polled too, since their whole registration is. */
    polledRegistration: sim.addClusters(2, { prefix: "remote", namespace: "remote", machines }),
    gardener: ["shoot"],
    nodesOnly: ["plain"],
  };
  const traps = new Set<Trap>();
  sim.intercept(async (request, phase) => {
    for (const trap of traps) if (trap.matches(request, phase) && traps.delete(trap)) await trap.spring();
  });

  const deployment = await startDeployment(build, note);
  await deployment.apis[0].start();
  await Promise.all([deployment.apis[1].start(), ...WORKER_SKEWS_MS.map((skewMs) => deployment.startWorker(skewMs))]);
  // The checks read from the first API, and the operator uses the second.
  const api = operator(deployment.apis[1].client);
  await api.apply(
    workersPolicy(SPEC),
    CORDON_POLICY,
    fleetBudget({ limit: 1_000_000, clusterShare: "100%" }),
    TIGHT_BUDGET,
  );
  const kubeconfigOf = (cluster?: string) => sim.kubeconfig({ cluster });
  for (const registration of [
    { name: "management", kubeconfig: kubeconfigOf(), namespace: "default" },
    { name: "remote", kubeconfig: kubeconfigOf(), namespace: "remote", method: "POLL", pollIntervalSeconds: 2 },
    {
      name: "shoot",
      kubeconfig: kubeconfigOf("shoot"),
      machinesKubeconfig: kubeconfigOf(shoot.seed),
      namespace: shoot.namespace,
    },
    { name: "plain", kubeconfig: kubeconfigOf("plain") },
  ]) {
    await api.register({ ...registration, mode: "ENFORCE" });
  }
  await api.untilCount({ states: ["HEALTHY"] }, sim.clusters().length * machines);
  const toPoll = [...clusters.polled, clusters.noisy.at(-1)];
  for (const { id, name } of await api.clusters()) {
    if (toPoll.includes(name)) await api.change("clusterUpdate", { id, method: "POLL", pollIntervalSeconds: 2 });
  }

  /** The running process that watches each cluster, for those that are watched and whose data is newer than `since`. */
  async function owners(since = 0): Promise<Map<string, string>> {
    const { clusters } = await deployment.query(
      "{ clusters(first: 100) { nodes { name worker { hostname } connection { state observedAt } } } }",
    );
    const watched = clusters.nodes.filter(
      ({ worker, connection }: { worker?: { hostname: string }; connection: { state: string; observedAt: string } }) =>
        connection.state === "CONNECTED" &&
        Date.parse(connection.observedAt) > since &&
        deployment.running.has(worker?.hostname ?? ""),
    );
    return new Map(
      watched.map(({ name, worker }: { name: string; worker: { hostname: string } }) => [name, worker.hostname]),
    );
  }

  /** Holds the first matching request until `act` is done. Set the trap before causing the request. */
  function trap(what: string, matches: Trap["matches"], act: () => unknown): Promise<unknown> {
    let sprung = false;
    const spring = async () => {
      note(what);
      await act();
      sprung = true;
    };
    traps.add({ matches, spring });
    return until(what, () => sprung, 90);
  }

  return {
    sim,
    clusters,
    shootSeed: shoot.seed,
    deployment,
    api,
    seed,
    random: seeded(seed),
    failures: new Failures(sim, seeded(seed + 1)),
    ...(await startSubscribers(deployment, note)),
    journal,
    note,
    owners,
    trap,
    /** Broken promises that only the episode under way can see. */
    violations: [] as string[],
    takeoverSeconds: [] as number[],
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
