import { describe, expect, test } from "vitest";
import { scale, triggerAllowance } from "../../src/core/limits.ts";
import { liveHealthBlock, liveMachineHealthCheck } from "../../src/manifests/live.ts";
import { object, read } from "./helpers.ts";

const V2 = "cluster.x-k8s.io/v1beta2";
const V1 = "cluster.x-k8s.io/v1beta1";
const selector = { matchLabels: { pool: "a" } };
const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 300 }] };
const unhealthyConditions = [{ type: "Ready", status: "False", timeout: "5m" }];
const template = { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "soft" };
const labelsOf = ({ specs }: ReturnType<typeof read>) =>
  specs.map(({ clusterSelector }) => clusterSelector?.matchLabels);

describe("a MachineHealthCheck", () => {
  const check = (spec: object, metadata?: object, apiVersion = V2) =>
    object(apiVersion, "MachineHealthCheck", { clusterName: "one", selector, ...spec }, metadata);

  test("keeps to its cluster, whatever scope is offered", () => {
    const scope = { cluster: "two", namespace: "other", management: "eu" };
    expect(labelsOf(read(check({})))).toEqual([{ "fleetmedic/cluster": "one" }]);
    expect(labelsOf(read(check({}, { name: "x", namespace: "team" }), { scope }))).toEqual([
      { "fleetmedic/cluster": "one", "fleetmedic/namespace": "team", "fleetmedic/management": "eu" },
    ]);
    expect(read(check({}), { scope: { cluster: "a/b" } }).errors).toMatchObject([{ field: "cluster" }]);
  });

  test.each(["v1alpha3", "v1alpha4", "v1beta1"])("of %s is converted", (version) => {
    const spec = {
      unhealthyConditions,
      nodeStartupTimeout: "1h30m0s",
      unhealthyRange: "[1-2]",
      remediationTemplate: { ...template, namespace: "team" },
    };
    const { specs, warningText } = read(check(spec, { name: "x", namespace: "team" }, `cluster.x-k8s.io/${version}`));
    expect(warningText).toEqual([]);
    expect(specs[0]?.checks).toEqual({ ...checks, nodeStartupTimeoutSeconds: 5400 });
    expect(specs[0]?.remediation).toEqual({ triggerIf: { unhealthyInRange: "[1-2]" }, templateRef: template });
  });

  test("of v1beta1 has its errors under v1beta1's names", () => {
    const rules = [
      { type: "Ready", status: "False", timeout: 300 },
      { type: "Ready", status: "Unknown" },
    ];
    const { errors } = read(
      check({ maxUnhealthy: "many", nodeStartupTimeout: "5s", unhealthyConditions: rules }, undefined, V1),
    );
    expect(errors.map(({ field }) => field)).toEqual([
      "spec.maxUnhealthy",
      "spec.nodeStartupTimeout",
      "spec.unhealthyConditions[0].timeout",
      "spec.unhealthyConditions[1].timeout",
    ]);
    expect(errors[2]?.fix).toBe("Add a unit: s, m or h.");
  });

  test("may not use our own fields", () => {
    expect(read(check({ remediation: { maxInFlight: 1 } })).errors).toMatchObject([
      { fix: "Only a HealthPolicy has this field." },
    ]);
  });

  test("that is paused says that its policy is not", () => {
    expect(read(check({}, { name: "x", annotations: { "cluster.x-k8s.io/paused": "" } })).warningText).toEqual([
      expect.stringContaining("not paused"),
    ]);
  });

  test("that shares its name with another gets one of its own", () => {
    const [a, b] = ["a", "b"].map((namespace) => check({}, { name: "x", namespace }));
    const { names, warningText } = read([a, b, a]);
    expect(names).toEqual(["x", "b-x"]);
    expect(warningText).toEqual([expect.stringContaining("so this one is named b-x")]);
  });
});

describe("classes and topologies", () => {
  const clusterClass = (worker: object, apiVersion = V2) =>
    object(
      apiVersion,
      "ClusterClass",
      { workers: { machineDeployments: [{ class: "Big_One", ...worker }] } },
      { name: "standard", namespace: "team" },
    );
  const cluster = (worker: object) =>
    object(
      V2,
      "Cluster",
      {
        topology: {
          classRef: { name: "standard" },
          workers: { machineDeployments: [{ class: "Big_One", name: "md", ...worker }] },
        },
      },
      { name: "one", namespace: "team" },
    );

  test("v1beta1's maxInFlight joins the block", () => {
    const { policies } = read(
      clusterClass(
        { machineHealthCheck: { unhealthyConditions }, strategy: { remediation: { maxInFlight: "20%" } } },
        V1,
      ),
    );
    expect(policies).toMatchObject([{ metadata: { name: "standard-big-one" } }]);
    expect(policies[0]?.spec).toEqual({
      clusterClass: { name: "standard", namespace: "team", machineDeploymentClass: "Big_One" },
      checks,
      remediation: { maxInFlight: "20%" },
    });
  });

  test.each([
    [{ healthChecks: { checks } }, "Did you mean healthCheck?"],
    [{ healthCheck: null, checks }, "It belongs inside healthCheck: check its indentation."],
    [
      { bootstrap: { healthCheck: { checks } } },
      "It belongs directly under spec.workers.machineDeployments[0]: check its indentation.",
    ],
  ])("a setting is never dropped in silence: %j", (worker, fix) => {
    expect(read(clusterClass(worker)).errors).toMatchObject([{ fix }]);
    expect(read(cluster(worker)).errors).toHaveLength(1);
  });

  test("an override replaces the class's block, and only maxInFlight falls back", () => {
    const inClass = clusterClass({
      healthCheck: {
        checks: { nodeStartupTimeoutSeconds: 60 },
        remediation: { maxInFlight: 2, templateRef: template },
      },
    });
    const { specs, warningText } = read([cluster({ healthCheck: { checks } }), inClass]);
    expect(warningText).toEqual([]);
    expect(specs[0]).toEqual({
      clusterSelector: { matchLabels: { "fleetmedic/cluster": "one", "fleetmedic/namespace": "team" } },
      selector: {
        matchLabels: { "topology.cluster.x-k8s.io/owned": "", "topology.cluster.x-k8s.io/deployment-name": "md" },
      },
      checks,
      remediation: { maxInFlight: 2 },
    });
  });

  test("an override of maxInFlight alone is warned that it drops the checks", () => {
    expect(read(cluster({ healthCheck: { remediation: { maxInFlight: 1 } } })).warningText).toContainEqual(
      expect.stringContaining("checks are dropped"),
    );
  });

  test.each([{ enabled: false, checks }, { enabled: true }])("the override %j gives no policy", (healthCheck) => {
    expect(read(cluster({ healthCheck }))).toMatchObject({ policies: [], errors: [] });
  });
});

describe("Gardener", () => {
  const shoot = (pool: object, metadata: object = { name: "shop", namespace: "garden-dev" }) =>
    object("core.gardener.cloud/v1beta1", "Shoot", { provider: { workers: [{ name: "cpu", ...pool }] } }, metadata);
  const settings = { machineHealthTimeout: "2m", machineCreationTimeout: "30m", nodeConditions: ["KernelDeadlock"] };
  const expected = {
    nodeStartupTimeoutSeconds: 1800,
    unhealthyNodeConditions: [
      { type: "Ready", statusNot: "True", timeoutSeconds: 120 },
      { type: "KernelDeadlock", statusNot: "False", timeoutSeconds: 120 },
    ],
  };
  const inSeed = { name: "shop", namespace: "shoot--dev--shop" };

  test.each([
    shoot({ machineControllerManager: settings }),
    object(
      "extensions.gardener.cloud/v1alpha1",
      "Worker",
      { pools: [{ name: "cpu", machineControllerManager: settings }] },
      inSeed,
    ),
    object(
      "machine.sapcloud.io/v1alpha1",
      "MachineDeployment",
      {
        selector,
        template: { spec: { healthTimeout: "2m", creationTimeout: "30m", nodeConditions: "KernelDeadlock," } },
      },
      inSeed,
    ),
  ])("a $kind gives its settings, kept to its namespace in the seed", (written) => {
    const result = read(written);
    expect(result.specs.map((spec) => spec.checks)).toEqual([expected]);
    expect(labelsOf(result)).toEqual([{ "fleetmedic/namespace": "shoot--dev--shop" }]);
  });

  test("a Shoot with no project keeps to its name, or to the cluster that is given", () => {
    expect(labelsOf(read(shoot({}, { name: "shop" })))).toEqual([{ "fleetmedic/cluster": "shop" }]);
    expect(labelsOf(read(shoot({}), { scope: { cluster: "mine" } }))).toEqual([{ "fleetmedic/cluster": "mine" }]);
  });

  test("a pool with no health timeout gives no policy, and preservation is warned of", () => {
    expect(read(shoot({ machineControllerManager: { disableHealthTimeout: true } })).policies).toEqual([]);
    expect(read(shoot({ autoPreserveFailedMachineMax: 1 })).warningText).toContainEqual(
      expect.stringContaining("not preserved"),
    );
  });

  test.each([
    [{ machineControllerManager: { machineHealthTimout: "2m" } }, /Did you mean machineHealthTimeout/],
    [{ machineHealthTimeout: "2m" }, /belongs inside machineControllerManager/],
    [{ machineControllerManager: { nodeConditions: ["Ready"] } }, /must not list Ready/],
    [{ machineControllerManager: { machineHealthTimeout: 120 } }, /Add a unit/],
  ])("the pool %j is refused", (pool, error) => {
    expect(read(shoot(pool)).errorText).toEqual([expect.stringMatching(error)]);
  });
});

describe("a NodeHealthCheck", () => {
  const check = (spec: object) =>
    object("remediation.medik8s.io/v1alpha1", "NodeHealthCheck", { remediationTemplate: template, ...spec });

  test("is never fleet-wide in silence", () => {
    expect(read(check({})).warningText).toEqual([expect.stringContaining("applies to every cluster")]);
    const scoped = read(check({}), { scope: { cluster: "one" } });
    expect([labelsOf(scoped), scoped.warnings]).toEqual([[{ "fleetmedic/cluster": "one" }], []]);
  });

  test.each([0, 33, 51, 100])("with minHealthy %i%% repairs in exactly the same cases", (percent) => {
    const triggerIf = read(check({ minHealthy: `${percent}%` })).specs[0]?.remediation?.triggerIf;
    for (let nodes = 1; nodes <= 30; nodes++) {
      for (let healthy = 0; healthy <= nodes; healthy++) {
        expect(triggerAllowance(triggerIf, nodes, healthy).allowed).toBe(healthy >= scale(`${percent}%`, nodes, "up"));
      }
    }
  });

  test("with a count for minHealthy keeps a brake, and says so", () => {
    const { specs, warningText } = read(check({ minHealthy: 3 }));
    expect(specs[0]?.remediation?.triggerIf).toEqual({ unhealthyLessThanOrEqualTo: 1 });
    expect(warningText).toContainEqual(expect.stringContaining("minHealthy: has no equivalent"));
  });

  test("escalates in its order", () => {
    const escalatingRemediations = [
      { order: 2, timeout: "10m", remediationTemplate: { ...template, name: "hard" } },
      { order: -1, timeout: "90s", remediationTemplate: template },
    ];
    expect(
      read(check({ remediationTemplate: null, escalatingRemediations, healthyDelay: "2m" })).specs[0]?.remediation,
    ).toMatchObject({
      recoverySeconds: 120,
      steps: [
        { action: "Template", timeoutSeconds: 90, templateRef: template },
        { action: "Template", timeoutSeconds: 600, templateRef: { name: "hard" } },
      ],
    });
  });

  test("with no template is refused rather than made to replace Machines", () => {
    expect(read(check({ remediationTemplate: null })).errors).toMatchObject([{ field: "spec.remediationTemplate" }]);
  });
});

describe("a live check", () => {
  test("is kept as Cluster API reads it, with warnings", () => {
    const spec = {
      clusterName: "one",
      selector,
      maxUnhealthy: -1,
      unhealthyConditions: [{ type: "Ready", status: "false", timeout: "1.9s" }],
      newerField: 1,
    };
    expect(liveMachineHealthCheck({ spec })).toEqual({
      kind: "read",
      clusterName: "one",
      selector,
      block: {
        checks: { unhealthyNodeConditions: [{ type: "Ready", status: "false", timeoutSeconds: 1 }] },
        remediation: { triggerIf: { unhealthyLessThanOrEqualTo: -1 } },
      },
      warnings: [expect.stringContaining('never matches the status "false"'), expect.stringContaining("negative")],
    });
    expect(spec.maxUnhealthy).toBe(-1);
  });

  test("that cannot be read names its field", () => {
    const spec = { clusterName: "one", selector, unhealthyConditions: [{ type: 5, status: "False", timeout: "5m" }] };
    expect(liveMachineHealthCheck({ spec })).toEqual({
      kind: "malformed",
      message: expect.stringContaining("spec.unhealthyConditions[0].type"),
    });
  });

  test.each([
    [{}, null, null],
    [{ healthCheck: { enabled: false } }, null, false],
    [{ healthCheck: { checks } }, { checks }, null],
    [
      { machineHealthCheck: { enable: true, unhealthyConditions }, strategy: { remediation: { maxInFlight: 2 } } },
      { checks, remediation: { maxInFlight: 2 } },
      true,
    ],
  ])("in the part %j is found", (part, block, enabled) => {
    expect(liveHealthBlock(part)).toEqual({ kind: "read", block, enabled, warnings: [] });
  });
});
