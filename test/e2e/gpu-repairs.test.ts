import { beforeAll, expect, it } from "vitest";
import { file, output, pointAt } from "../cli/support.ts";
import { alert, ended, signalApi } from "../services/signals/support.ts";
import { fleetBudget, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

// Alerts, Drain and repeats in one policy, which extends the fleet's.
const POLICY = `
apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata: { name: gpu }
spec:
  extends: workers
  priority: 1
  checks:
    unhealthyAlerts:
      - { name: GpuFellOffBus, timeoutSeconds: 0 }
  remediation:
    steps: [{ action: Cordon }, { action: Drain, timeoutSeconds: 900 }, { action: Replace }]
    repeats: { count: 2, withinSeconds: 86400, steps: [{ action: Replace }] }
    brakes: { chain: { enabled: false } }
`;

let fleet: Awaited<ReturnType<typeof startFleet>>;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { metal: 6, cloud: 6, all: 6 }, simulator: { pods: true } });
  await fleet.api.apply(fleetBudget({ limit: 100, clusterShare: "100%" }));
  pointAt(fleet.service);
  await output`apply -f ${file(POLICY)}`;
});

const fellOff = (cluster: string, node: string) =>
  alert(cluster, node, { startsAt: new Date().toISOString() }, { alertname: "GpuFellOffBus" });
const evictionsIn = (name: string) =>
  fleet.sim.writes().filter(({ cluster, path }) => cluster === name && path.endsWith("/eviction")).length;

async function send(...alerts: object[]) {
  expect((await signalApi(fleet.service).post(alerts)).body).toMatchObject({ unmatched: 0 });
  fleet.service.backend.broker.wakeups.send("workers");
}

async function stepsTakenOn(name: string) {
  const source =
    "query($name: String!) { machine(name: $name) { remediations { nodes { runs { step { action } } } } } }";
  const { machine } = await fleet.service.query(source, { name });
  return machine.remediations.nodes[0].runs.map(({ step }) => step.action.toLowerCase());
}

it.concurrent.each([
  ["metal", (name: string) => `metal3://gpu/host-7/${name}`, ["replace"]],
  ["cloud", (name: string) => `aws:///eu-west-1a/i-${name}`, ["cordon", "drain", "replace"]],
])(
  "drains and replaces for an alert on %s, and skips the drain only on the same host",
  async (cluster, idOf, later) => {
    const { sim, api, untilWritten } = fleet;
    const place = (name: string) => {
      for (const where of [{ kind: "Machine" }, { kind: "Node", cluster }])
        sim.patch({ ...where, name }, { spec: { providerID: idOf(name) } });
    };
    const first = `${cluster}-m0`;
    place(first);
    const firing = fellOff(cluster, first);
    await send(firing);
    await untilWritten("marked", first);
    await until("the hand-over is recorded", async () => (await stepsTakenOn(first)).length === 3);
    expect(await stepsTakenOn(first)).toEqual(["cordon", "drain", "replace"]);
    expect(evictionsIn(cluster)).toBeGreaterThan(0);

    const next = sim.replaceMachine(cluster, first);
    sim.joinNode(cluster, next);
    place(next);
    await api.untilRepair(first, "REPLACED");
    await send({ ...firing, ...ended() }, fellOff(cluster, next));
    await untilWritten("marked", next);
    await until("its steps are recorded", async () => (await stepsTakenOn(next)).includes("replace"));
    expect(await stepsTakenOn(next)).toEqual(later);
  },
);

it("drains nothing for an alert on every Node", async () => {
  const names = Array.from({ length: 6 }, (_, index) => `all-m${index}`);
  await send(...names.map((name) => fellOff("all", name)));
  for (const name of names) await fleet.api.untilHeld(name, "CLUSTER_OUTAGE");
  expect(fleet.sim.writes().filter(({ cluster, path }) => cluster === "all" && /nodes|pods/.test(path))).toEqual([]);
});
