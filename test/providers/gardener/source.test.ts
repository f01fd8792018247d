import { beforeAll, describe, expect, it } from "vitest";
import type { Step } from "../../../src/core/steps/index.ts";
import { type KubeServer, managementServer, uniqueName, workloadServer } from "../../support/kube.ts";
import { condition, createGardenerPool, createNode, createRebootTemplate, stamp } from "../../support/objects.ts";
import { until } from "../../support/until.ts";
import { DONE, REPLACE, readyOf, register, target } from "../harness.ts";

const PRESERVE = "node.machine.sapcloud.io/preserve";

let seed: KubeServer;
let shoot: KubeServer;
let namespace: string;
let live: Awaited<ReturnType<typeof register>>;

beforeAll(async () => {
  [seed, shoot] = await Promise.all([managementServer(), workloadServer()]);
  namespace = await seed.createNamespace();
  await (await createGardenerPool(seed, namespace, "first")).addMachine("first", { phase: "Pending" });
  live = await register(target("shoot", shoot.kubeconfig(), namespace, seed.kubeconfig()), "ENFORCE");
});

/** A Running Machine in a pool of its own. */
async function member(spec?: object) {
  const node = await createNode(shoot, uniqueName("m"));
  const pool = await createGardenerPool(seed, namespace, uniqueName("pool"));
  const machine = await pool.addMachine(node.name, { spec });
  const seen = await live.view.until(machine.uid, (each) => readyOf(each) === "True" && !each.machine.occupiesSlot);
  const check = () => live.view.facts?.mirroredChecks.find(({ name }) => name === pool.deployment.name);
  return { ...pool, node, machine, seen, check };
}
type Member = Awaited<ReturnType<typeof member>>;

describe("machine-controller-manager's own rule", () => {
  it("is mirrored with its defaults, one Machine at a time", async () => {
    const { check, seen, deployment } = await member();
    expect(live.view.facts?.defaultMaxInFlight).toBe(1);
    expect(seen.machine).toMatchObject({ pool: deployment.name, preserved: null, ownerSuspectSince: null });
    expect(check()).toMatchObject({
      selector: { matchLabels: { name: deployment.name } },
      sharedTimeoutSeconds: 600,
      checks: {
        nodeStartupTimeoutSeconds: 1200,
        unhealthyNodeConditions: [
          { type: "Ready", statusNot: "True" },
          ...["KernelDeadlock", "ReadonlyFilesystem", "DiskPressure", "NetworkUnavailable"].map((type) => ({
            type,
            statusNot: "False",
          })),
        ],
      },
    });
  });

  it("follows the Machine's settings, and times from its phase", async () => {
    const { check, machine } = await member();
    await machine.patch({ spec: { healthTimeout: "1m30s", creationTimeout: "5m", nodeConditions: "GpuLost" } });
    const lastUpdateTime = stamp(30);
    await machine.patchStatus({ currentStatus: { phase: "Unknown", lastUpdateTime } });
    await live.view.until(machine.uid, (seen) => seen.machine.ownerSuspectSince === Date.parse(lastUpdateTime));
    expect(check()).toMatchObject({
      sharedTimeoutSeconds: 90,
      checks: { nodeStartupTimeoutSeconds: 300, unhealthyNodeConditions: [{ type: "Ready" }, { type: "GpuLost" }] },
    });
  });

  it("warns of a pool that preserves failed Machines", async () => {
    const { check, deployment } = await member();
    expect(check()?.warnings).toEqual([]);
    await deployment.patch({ spec: { autoPreserveFailedMachineMax: 2 } });
    await until("it warns", () => check()?.warnings[0]?.includes("autoPreserveFailedMachineMax"));
  });
});

it("awaits the Node of a Pending Machine, which takes a slot and is not ready", async () => {
  const { addMachine } = await member();
  const { uid } = await addMachine(uniqueName("m"), { phase: "Pending" });
  const seen = await live.view.until(uid, ({ machine }) => machine.conditions[0]?.reason === "Pending");
  expect(seen).toMatchObject({
    node: { kind: "awaited" },
    machine: {
      occupiesSlot: true,
      conditions: [{ type: "Running", status: "False" }],
      readinessGates: [{ type: "Running" }],
    },
  });
});

it("gives a Machine the labels of its Node template, below its own", async () => {
  const labels = { "worker.gardener.cloud/pool": "cpu", name: "other" };
  const { seen, deployment } = await member({ nodeTemplate: { metadata: { labels } } });
  expect(seen.machine.labels).toMatchObject({ "worker.gardener.cloud/pool": "cpu", name: deployment.name });
});

describe("preservation", () => {
  const frozen = [condition("Frozen", "True")];
  it.each<[string, (each: Member) => Promise<unknown>]>([
    ["is preserving", ({ machine }) => machine.patchStatus({ currentStatus: { preserveExpiryTime: stamp(-3600) } })],
    ["The Machine has the annotation", ({ machine }) => machine.annotate({ [PRESERVE]: "when-failed" })],
    ["The Node has the annotation", ({ node }) => node.annotate({ [PRESERVE]: "now" })],
    ["not-managed-by-mcm", ({ node }) => node.annotate({ "node.machine.sapcloud.io/not-managed-by-mcm": "1" })],
    ["disableHealthTimeout", ({ machine }) => machine.patch({ spec: { disableHealthTimeout: true } })],
    ["InPlaceUpdateFailed", ({ machine }) => machine.patchStatus({ currentStatus: { phase: "InPlaceUpdateFailed" } })],
    ["MachineSet", ({ set }) => set.patch({ metadata: { labels: { freeze: "True" } } })],
    ["-set is frozen", ({ set }) => set.patchStatus({ machineSetCondition: frozen })],
    ["MachineDeployment", ({ deployment }) => deployment.patchStatus({ conditions: frozen })],
  ])("says %j", async (words, cause) => {
    const each = await member();
    await cause(each);
    const seen = await live.view.until(each.machine.uid, ({ machine }) => machine.preserved);
    expect(seen.machine.preserved?.reason).toContain(words);
  });

  it("lets the Node's annotation overrule the Machine's", async () => {
    const { machine, node } = await member();
    await machine.annotate({ [PRESERVE]: "now" });
    await live.view.until(machine.uid, (seen) => seen.machine.preserved);
    await node.annotate({ [PRESERVE]: "false" });
    expect((await live.feed.reread(machine.uid)).observation?.machine.preserved).toBeNull();
  });
});

describe("medik8s templates", () => {
  it("get generated names where they allow it, and are timed out before the next step", async () => {
    const { machine, node } = await member();
    const templates = await shoot.createNamespace();
    const multiple = { "remediation.medik8s.io/multiple-templates-support": "true" };
    const [soft, hard] = [
      await createRebootTemplate(shoot, templates, "soft", multiple),
      await createRebootTemplate(shoot, templates, "hard", multiple),
    ];
    const [first, second] = [soft, hard].map(
      ({ ref }): Step => ({ action: "Template", templateRef: { ...ref, namespace: templates } }),
    );
    for (const [step, earlier] of [
      [first!, []],
      [first!, []],
      [second!, [first!]],
    ] as [Step, Step[]][]) {
      expect(await live.perform(machine.uid, step, earlier)).toEqual(DONE);
    }
    const timedOut = async () =>
      Object.fromEntries(
        (await soft.requests()).map(({ spec, metadata }) => [
          spec.strategy,
          "remediation.medik8s.io/nhc-timed-out" in metadata.annotations,
        ]),
      );
    expect(await timedOut()).toEqual({ soft: true, hard: false });
    const named = {
      name: expect.stringMatching(`^${node.name}-`),
      annotations: { "remediation.medik8s.io/node-name": node.name },
    };
    expect(await soft.requests()).toMatchObject([{ metadata: named }, { metadata: named }]);

    expect(await live.undo(machine.uid, first!, second!)).toEqual(DONE);
    expect(await soft.requests()).toEqual([]);
    await live.perform(machine.uid, second!);
    await live.perform(machine.uid, REPLACE, [second!]);
    expect(await timedOut()).toEqual({ hard: true });
  });

  it("need a namespace", async () => {
    const { machine } = await member();
    const step: Step = {
      action: "Template",
      templateRef: { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "soft" },
    };
    expect(await live.perform(machine.uid, step)).toMatchObject({
      message: expect.stringContaining("needs a namespace"),
      retryable: false,
    });
  });
});
