import { expect, test } from "vitest";
import { checkOf, HEALTH_CHECK, PAUSED, TAG, watchdogOn } from "../../controller/guard/support.ts";
import { simulator } from "../../simulator/support.ts";

const [OURS, OTHER] = ["fleetmedic-0123456789ab-1", "fleetmedic-ba9876543210-1"];
const pauseFor = (lease: string) => ({ [PAUSED]: `fleetmedic:${lease}`, [TAG]: lease });

async function scene(pauses: Record<string, object>, skewMs = 0) {
  const sim = await simulator({ nodeBytes: 500 });
  sim.skewClock(null, skewMs);
  for (const [name, annotations] of Object.entries(pauses)) {
    sim.addCluster({ name, namespace: name, machines: 0, healthCheck: HEALTH_CHECK });
    checkOf(sim, name).annotate(annotations);
  }
  let elapsed = 0;
  const watchdog = watchdogOn(sim.kubeconfig(), { elapsedMs: () => elapsed });
  return {
    sim,
    renew: (name: string, secondsAgo = 0) => {
      const spec = { renewTime: new Date(Date.now() + skewMs - secondsAgo * 1000).toISOString() };
      sim.put({
        apiVersion: "coordination.k8s.io/v1",
        kind: "Lease",
        metadata: { name, namespace: "kube-public" },
        spec,
      });
    },
    liftedAt: async (seconds: number) => {
      elapsed = seconds * 1000;
      return (await watchdog.pass()).lifted.toSorted();
    },
  };
}

test("lifts only the pauses of a silent Lease, and says so in its own", async () => {
  const { sim, renew, liftedAt } = await scene({
    silent: pauseFor(OURS),
    alive: pauseFor(OTHER),
    human: { [PAUSED]: "" },
    overwritten: { [PAUSED]: "true", [TAG]: OURS },
  });
  renew(OURS, 301);
  renew(OTHER);
  expect([await liftedAt(0), await liftedAt(59), await liftedAt(60)]).toEqual([[], [], ["silent/silent-workers"]]);
  expect(["silent", "alive", "human", "overwritten"].map((name) => checkOf(sim, name).annotations())).toEqual([
    {},
    pauseFor(OTHER),
    { [PAUSED]: "" },
    { [PAUSED]: "true" },
  ]);
  const report = sim.get({ kind: "Lease", namespace: "kube-public", name: "fleetmedic-watchdog" });
  expect(Object.keys(report.metadata.annotations)).toEqual([`fired.fleetmedic/${OURS}`]);
});

test.each([-3_600_000, 3_600_000])("goes by the API server's clock when that is %i ms off its own", async (skewMs) => {
  const { renew, liftedAt } = await scene({ fresh: pauseFor(OURS), old: pauseFor(OTHER) }, skewMs);
  renew(OURS);
  renew(OTHER, 400);
  expect([await liftedAt(0), await liftedAt(100)]).toEqual([[], ["old/old-workers"]]);
});

test("believes what it sees over what a Lease says", async () => {
  const { renew, liftedAt } = await scene({ future: pauseFor(OURS), past: pauseFor(OTHER) });
  renew(OURS, -86_400);
  const lifted = [];
  for (const seconds of [0, 100, 299, 300]) {
    renew(OTHER, 86_400 - seconds);
    lifted.push(await liftedAt(seconds));
  }
  expect(lifted).toEqual([[], [], [], ["future/future-workers"]]);
});

test("lifts a pause that was copied here without its Lease", async () => {
  const { liftedAt } = await scene({ moved: pauseFor(OURS) });
  expect([await liftedAt(0), await liftedAt(60)]).toEqual([[], ["moved/moved-workers"]]);
});

test("gives the service time to return after an outage of the management cluster", async () => {
  const { sim, renew, liftedAt } = await scene({ one: pauseFor(OURS) });
  renew(OURS, 1000);
  await liftedAt(0);
  sim.inject(null, { kind: "status", code: 500 });
  await expect(liftedAt(10)).rejects.toThrow("500");
  sim.heal(null);
  expect([await liftedAt(1000), await liftedAt(1059), await liftedAt(1060)]).toEqual([[], [], ["one/one-workers"]]);
});

test("keeps a pause that someone made theirs after the listing", async () => {
  const { sim, liftedAt } = await scene({ one: pauseFor(OURS) });
  await liftedAt(0);
  sim.intercept(({ method, path }, phase) => {
    if (method === "PATCH" && phase === "before" && path.includes("machinehealthchecks"))
      checkOf(sim, "one").annotate({ [PAUSED]: "mine" });
  });
  expect(await liftedAt(60)).toEqual([]);
  expect(checkOf(sim, "one").annotations()[PAUSED]).toBe("mine");
});
