import { describe, expect, it } from "vitest";
import { at, condition, healthy, mirror, notReadyFor, policy, STAND_IN, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const withRules = (...unhealthyNodeConditions) =>
  oneCluster(workers(5), { policies: [policy({ checks: { unhealthyNodeConditions } })] });

describe("a gap in our view", () => {
  it.each([
    ["False", ["m1@700"]],
    ["True", []],
  ])("gives UNKNOWN and no action; Ready=%s afterwards starts %j", (status, starts) => {
    const { world, cluster } = oneCluster(workers(5));
    cluster.set("m1", "Ready", "False");
    world.runTo(100);
    cluster.disconnect();
    world.runTo(650);
    if (status === "True") cluster.set("m1", "Ready", "True");
    world.runTo(700);
    expect(cluster.record.counts.byState.UNKNOWN).toBe(5);
    expect(cluster.holds("m1")).toEqual(["STALE_DATA"]);
    expect(world.firing()).toMatchObject([{ type: "CLUSTER_UNREACHABLE" }]);
    cluster.reconnect();
    expect(world.runTo(1000).starts()).toEqual(starts);
    const views = cluster.history.flatMap(({ kind, data }) =>
      kind === "CLUSTER" ? [[data.view.kind, data.view.sinceAt]] : [],
    );
    expect(views).toEqual([
      ["fresh", at(0)],
      ["stale", at(100)],
      ["fresh", at(700)],
    ]);
    expect(world.ofType("CLUSTER_REACHABLE")).toHaveLength(1);
  });

  it("costs a takeover no verdict, event or Machine record", () => {
    const { world, cluster } = oneCluster(workers(5), { mode: "OBSERVE" });
    cluster.set("m1", "Ready", "False");
    world.runTo(400);
    cluster.restart();
    cluster.engine.advance(world.now);
    expect(cluster.engine.drain()).toMatchObject({
      machines: [],
      events: [],
      history: [{ kind: "CLUSTER" }, { kind: "CLUSTER" }],
    });
  });

  it("never takes a missing Node for a deleted one", () => {
    const { world, cluster } = oneCluster(workers(5));
    cluster.setNode("m1", { kind: "unconfirmed" });
    expect(world.runTo(5000).starts()).toEqual([]);
    expect(cluster.verdict("m1").state).toBe("UNKNOWN");
  });
});

describe("rules narrowed by message or reason", () => {
  const readonly = { type: "ReadonlyFilesystem", status: "True", timeoutSeconds: 0 };
  const rules = [
    { ...readonly, messageContains: "sda" },
    { ...readonly, alertOnly: true },
  ];

  it("alert on a data disk, and count no repair when it clears", () => {
    const { world, cluster } = withRules(...rules);
    cluster.set("m0", "ReadonlyFilesystem", "True", { message: "EXT4-fs (sdi): remounting read-only" });
    world.runTo(100);
    expect(cluster.holds("m0")).toEqual(["ALERT_ONLY"]);
    expect(world.firing()).toMatchObject([{ type: "MACHINE_HELD", message: expect.stringContaining("sdi") }]);
    cluster.set("m0", "ReadonlyFilesystem", "False");
    expect(world.runTo(200).firing()).toEqual([]);
    expect(cluster.repairs.size).toBe(0);
  });

  it("replace for the root disk", () => {
    const { world, cluster } = withRules(...rules);
    cluster.set("m0", "ReadonlyFilesystem", "True", { message: "EXT4-fs (sda): remounting read-only" });
    expect(world.runTo(1).starts()).toEqual(["m0@0.001"]);
  });

  it("match only the reasons listed", () => {
    const { world, cluster } = withRules({ ...readonly, reasons: ["Root"] });
    cluster.set("m0", "ReadonlyFilesystem", "True", { reason: "Data" });
    cluster.set("m1", "ReadonlyFilesystem", "True", { reason: "Root" });
    expect(world.runTo(1).starts()).toEqual(["m1@0.001"]);
  });

  it("do not let alerts on every Node hold a real repair", () => {
    const unhealthyNodeConditions = [
      ...notReadyFor(300).unhealthyNodeConditions,
      { type: "NTPProblem", status: "True", timeoutSeconds: 0, alertOnly: true },
    ];
    const policies = [
      policy({ checks: { unhealthyNodeConditions }, remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 1 } } }),
    ];
    const { world, cluster } = oneCluster(workers(5), { policies });
    cluster.set([...cluster.truth.keys()], "NTPProblem", "True");
    cluster.set("m0", "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["m0@300.001"]);
  });
});

describe("timers of our own", () => {
  function flap(rule, until: number) {
    const { world, cluster } = withRules(rule);
    for (let from = 0; from < until; from += 260) {
      world.after(from, () => cluster.set("m0", "Ready", "False"));
      world.after(from + 240, () => cluster.set("m0", "Ready", "True"));
    }
    return { world, cluster };
  }

  it("sum bad time over a window, and stay fired through the good moments", () => {
    const { world, cluster } = flap({ type: "Ready", statusNot: "True", timeoutSeconds: 600, withinSeconds: 900 }, 700);
    world.runTo(250);
    cluster.restart();
    expect(world.runTo(770).starts()).toEqual(["m0@640.001"]);
    expect(cluster.verdict("m0").state).toBe("UNHEALTHY");
    // 720 bad seconds ended at 760; 120 of them have left the window by 1020.
    world.runTo(2000);
    expect(cluster.writes).toEqual(["Replace m0@640.001", "undo m0@1020"]);
  });

  it("forget bad time that has left the window", () => {
    const { world } = flap({ type: "Ready", statusNot: "True", timeoutSeconds: 600, withinSeconds: 630 }, 5000);
    expect(world.runTo(5000).starts()).toEqual([]);
  });

  it.each([
    [[{ type: "Ready", statusNot: "True", timeoutSeconds: 300 }], ["m0@300.001"]],
    [notReadyFor(300).unhealthyNodeConditions, []],
  ])("share one timer between False and Unknown only under statusNot", (rules, starts) => {
    const { world, cluster } = withRules(...rules);
    for (let turn = 0; turn < 5; turn++)
      world.after(turn * 200, () => cluster.set("m0", "Ready", turn % 2 ? "Unknown" : "False"));
    expect(world.runTo(1000).starts()).toEqual(starts);
  });

  it.each([
    { gap: 0, rewritten: true, fires: 600.001 },
    { gap: 59, rewritten: true, fires: 600.001 },
    { gap: 150, rewritten: false, fires: 600.001 },
    { gap: 60, rewritten: true, fires: 1060.001 },
  ])(
    "across a restart and a gap of $gap s (timestamp rewritten: $rewritten) fire at $fires",
    ({ gap, rewritten, fires }) => {
      const { world, cluster } = withRules({ type: "GPUHealthy", statusNot: "True", timeoutSeconds: 600 });
      for (let from = 0; from < (rewritten ? 1200 : 400); from += 60) {
        world.after(from, () => cluster.set("m0", "GPUHealthy", "False", { reason: `Xid${from}` }));
      }
      world.runTo(400);
      cluster.disconnect();
      cluster.restart();
      world.runTo(400 + gap);
      cluster.reconnect();
      expect(world.runTo(1200).starts()).toEqual([`m0@${fires}`]);
    },
  );

  it("never match an absent condition", () => {
    const { world } = withRules({ type: "GPUHealthy", statusNot: "True", timeoutSeconds: 0 });
    expect(world.runTo(1000).starts()).toEqual([]);
  });

  it("ignore a Node's slow clock, and run on through a policy edit", () => {
    const rule = { type: "Ready", statusNot: "True", timeoutSeconds: 300 };
    const { world, cluster } = withRules(rule);
    cluster.set("m0", "Ready", "False", { lastTransitionAt: at(-3600) });
    world.runTo(100);
    cluster.setRules({
      policies: [policy({ checks: { unhealthyNodeConditions: [{ ...rule, timeoutSeconds: 200 }] } }, "workers", 2)],
    });
    expect(world.runTo(400).starts()).toEqual(["m0@200.001"]);
    expect(cluster.record.judgedWith).toEqual({ workers: { version: 2, sinceAt: at(100) } });
  });

  it("time taints and expressions, and report an expression's error without condemning", () => {
    const checks = {
      unhealthyNodeTaints: [{ key: "gpu", effect: "NoSchedule", timeoutSeconds: 50 }],
      unhealthyExpressions: [
        { name: "rack", expression: 'node.metadata.labels["rack"] == "burnt"', timeoutSeconds: 70 },
      ],
    } as const;
    const { world, cluster } = oneCluster(workers(9), { policies: [policy({ checks })] });
    cluster.editNode("m0", { taints: [{ key: "gpu", value: "lost", effect: "NoSchedule", addedAt: null }] });
    cluster.editNode("m1", { taints: [{ key: "gpu", value: "lost", effect: "NoExecute", addedAt: null }] });
    cluster.editNode("m2", { labels: { rack: "burnt" } });
    expect(world.runTo(100).starts()).toEqual(["m0@50.001", "m2@70.001"]);
    expect(cluster.verdict("m3")).toMatchObject({
      state: "HEALTHY",
      checks: [{ warnings: [expect.stringContaining("No such key: rack")] }],
    });
  });
});

describe("which policy governs", () => {
  const eager = (priority: number) => policy({ priority, checks: notReadyFor(60) }, "b");

  it("is the one of highest priority", () => {
    const { world, cluster } = oneCluster(workers(5), { policies: [eager(0), policy({ priority: 10 }, "a")] });
    cluster.set("m1", "Ready", "False");
    expect(world.runTo(1000).starts()).toEqual(["m1@300.001"]);
    expect(cluster.repair("m1").policy).toEqual({ name: "a", version: 1 });
  });

  it("is none in a tie, which holds and alerts once", () => {
    const { world, cluster } = oneCluster(workers(5), { policies: [eager(10), policy({ priority: 10 }, "a")] });
    cluster.set(["m1", "m2"], "Ready", "False");
    expect(world.runTo(1000).raised()).toEqual(["MACHINE_HELD"]);
    expect(cluster.holds("m1")).toEqual(["POLICY_CONFLICT"]);
  });

  it("is a class default only where the Cluster inherits and no other policy selects", () => {
    const part = (name, relation) => ({
      name,
      relation,
      machineDeploymentClass: "worker",
      classBlock: null,
      override: null,
      effective: null,
    });
    const parts = [part("a", "inherits"), part("b", "overrides"), part("c", "disables")];
    const member = (name, pool, labels = {}) =>
      healthy(name, { labels, topologyPart: { kind: "machineDeployment", name: pool } });
    const { cluster } = oneCluster(
      [member("a", "a"), member("b", "b"), member("c", "c"), member("d", "a", { own: "" })],
      {
        facts: { topology: { className: "standard", classNamespace: "default", classFound: true, parts } },
        policies: [
          policy({ priority: 99, clusterClass: { name: "standard", machineDeploymentClass: "worker" } }, "default"),
          policy(
            { clusterClass: { name: "standard", namespace: "other", machineDeploymentClass: "worker" } },
            "elsewhere",
          ),
          policy({ selector: { matchLabels: { own: "" } } }, "own"),
        ],
      },
    );
    const governors = ["a", "b", "c", "d"].map((name) => cluster.verdict(name).checks.map(({ source }) => source.name));
    expect(governors).toEqual([["default"], [], [], ["own"]]);
    expect(cluster.verdict("a").checks[0].source.origin).toContain("ClusterClass standard");
    expect(cluster.verdict("b").state).toBe("UNCHECKED");
  });
});

describe("checks that the cluster enforces", () => {
  it.each([{ policies: [], facts: { mirroredChecks: [mirror()] } }, { policies: [policy({ delivery: "Native" })] }])(
    "are judged but never acted on",
    (options) => {
      const { world, cluster } = oneCluster(workers(5), options);
      cluster.set("m0", "Ready", "False");
      world.runTo(1000);
      expect([cluster.verdict("m0").state, cluster.decision("m0").action, cluster.writes]).toEqual([
        "UNHEALTHY",
        "DEFER",
        [],
      ]);
    },
  );

  it("wait on the owner's one timer where they share it, for a deleted Node too", () => {
    const { world, cluster } = oneCluster(workers(5), {
      policies: [],
      facts: { mirroredChecks: [mirror({ sharedTimeoutSeconds: 600 })] },
    });
    cluster.setNode("m0", { kind: "deleted" });
    world.runTo(10);
    expect(cluster.verdict("m0")).toMatchObject({ state: "SUSPECT", deadlineAt: null });
    cluster.editMachine("m0", { ownerSuspectSince: at(10) });
    world.runTo(610);
    expect(cluster.verdict("m0")).toMatchObject({ state: "SUSPECT", deadlineAt: at(610) });
    world.runTo(611);
    expect(cluster.verdict("m0")).toMatchObject({ state: "UNHEALTHY", reason: "NodeDeleted" });
  });

  it("leave out Nodes that stand alone, as does the limit of real Machines", () => {
    const policies = [policy({ remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 1 } } })];
    const { world, cluster } = oneCluster([...workers(5), healthy("n", STAND_IN)], {
      policies,
      facts: { mirroredChecks: [mirror()] },
    });
    cluster.set(["m0", "n"], "Ready", "False");
    expect(world.runTo(301).starts()).toEqual(["m0@300.001"]);
    expect(cluster.verdict("n").checks).toHaveLength(1);
    expect(cluster.holds("n")).toEqual(["NO_OWNER"]);
  });
});

it("repairs a deleted Node at once under a policy with no conditions, and nothing else", () => {
  const { world, cluster } = oneCluster(workers(5), { policies: [policy({ checks: {} })] });
  cluster.setNode("m0", { kind: "deleted" });
  cluster.set("m1", "Ready", "False");
  expect(world.runTo(1000).starts()).toEqual(["m0@0"]);
  expect(cluster.verdict("m1").state).toBe("HEALTHY");
});

it("gives a Machine whose Node lacks a CNI a readiness of False, in the Node's words", () => {
  const gates = { readinessGates: [{ type: "InfrastructureReady", polarity: "Positive" as const, optional: false }] };
  const ready = { ...gates, conditions: [condition("InfrastructureReady", "True")] };
  const { world, cluster } = oneCluster([healthy("m0", ready), healthy("m1", ready), healthy("m2", gates)]);
  cluster.set("m0", "Ready", "False", { message: "cni plugin not initialized" });
  world.runTo(1);
  expect(cluster.live().map(({ readiness }) => readiness.status)).toEqual(["False", "True", "Unknown"]);
  expect(cluster.records.get("m0").readiness.message).toContain("cni plugin not initialized");
  expect(cluster.record.counts.ready).toBe(1);
});
