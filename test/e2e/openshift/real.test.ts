import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { spawnChild } from "../../../src/app/local/child.ts";
import { evaluateSources } from "../../../src/cli/evaluation.ts";
import { performing, register, target } from "../../providers/harness.ts";
import { onCleanup, temporaryFolder } from "../../support/cleanup.ts";
import { type KubeServer, startKubeServer } from "../../support/kube.ts";
import { createRebootTemplate, stamp } from "../../support/objects.ts";
import { MACHINE_API } from "../../support/openshift.ts";
import { until } from "../../support/until.ts";
import { openShiftCluster } from "./cluster.ts";

const { OPENSHIFT_BIN = "", OPENSHIFT_SRC = "" } = process.env;
const available = OPENSHIFT_BIN !== "" && OPENSHIFT_SRC !== "";
if (!available)
  console.warn("OPENSHIFT_BIN and OPENSHIFT_SRC are not both set, so the tests on OpenShift's controller are skipped.");

const CRDS = ["02_machine.Default", "07_machinehealthcheck"];

/** Ages are far from every timeout, so that both judges see the same side of it. */
const ages = fc.constantFrom(0, 7200);
const members = fc.record({
  node: fc.constantFrom("True", "True", "True", "False", "Unknown", "deleted", "awaited"),
  ageSeconds: ages,
  reportedSecondsAgo: fc.option(ages, { freq: 3 }),
  failed: fc.constantFrom(false, false, false, false, true),
  owned: fc.constantFrom(true, true, true, false),
});
const clusters = fc.record({
  members: fc.array(members, { minLength: 2, maxLength: 8 }),
  maxUnhealthy: fc.constantFrom(undefined, 0, 1, 3, "2", "5", "40%", "75%", "100%"),
  nodeStartupTimeout: fc.constantFrom(undefined, "0", "30m"),
});

async function startController() {
  const server = await startKubeServer();
  for (const name of CRDS) {
    const file = join(OPENSHIFT_SRC, "install", `0000_30_machine-api-operator_${name}.crd.yaml`);
    await server.installCrd(parse(readFileSync(file, "utf8")));
  }
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "kubeconfig"), server.kubeconfig());
  const controller = spawnChild({
    title: "machine-healthcheck",
    command: join(OPENSHIFT_BIN, "machine-healthcheck"),
    args: ["--kubeconfig=kubeconfig", "--metrics-bind-address=0", "--health-addr=0"],
    cwd,
    stopSignal: "SIGKILL",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => controller.abort());
  return server;
}

describe.skipIf(!available)("beside OpenShift's own controller", () => {
  let server: KubeServer;
  beforeAll(async () => {
    server = await startController();
  });

  test.each(fc.sample(clusters, { seed: 1, numRuns: 60 }))("the same counts and deletions: case %#", async (given) => {
    const { members: drawn, ...spec } = given;
    const cluster = await openShiftCluster(server);
    const added = [];
    for (const { node: state, ageSeconds, reportedSecondsAgo, failed, owned } of drawn) {
      const lastUpdated = reportedSecondsAgo === null ? null : stamp(reportedSecondsAgo);
      const member = await cluster.addMember("m", {
        ...(state === "awaited" && { nodeName: null }),
        ...(!owned && { owner: null }),
        status: { lastUpdated, ...(failed && { phase: "Failed" }) },
      });
      await (state === "deleted" ? member.node.delete() : member.node?.setCondition("Ready", state, ageSeconds));
      // A deleted Machine stays to be counted, as it does while its Node drains.
      await member.machine.patch({ metadata: { finalizers: ["test.fleetmedic/drain"] } });
      added.push({ ...member, owned });
    }
    const objects = await Promise.all(
      added.flatMap(({ machine, node }) => [machine, node].filter(Boolean).map((each) => each.find())),
    );
    const check = await cluster.addHealthCheck("workers", spec, { "cluster.x-k8s.io/paused": "" });
    const running = await check.annotate({ "cluster.x-k8s.io/paused": null });
    const content = JSON.stringify({ apiVersion: "v1", kind: "List", items: [running, ...objects.filter(Boolean)] });
    const [ours] = evaluateSources([{ name: "dump.json", content }], Date.now()).results;

    const toDelete = added.filter(
      ({ name, owned }) => owned && ours.machines.find((each) => each.name === name).remediate,
    );
    await until("the controller has come to our result", async () => {
      const { expectedMachines, currentHealthy, remediationsAllowed } = ours;
      const { status } = await check.get();
      // Its patch leaves out a zero that it has never changed.
      expect({ remediationsAllowed: 0, ...status }).toMatchObject({
        expectedMachines,
        currentHealthy,
        remediationsAllowed,
      });
      expect(status.conditions[0].status === "True").toBe(ours.remediationAllowed);
      for (const { machine } of toDelete) expect((await machine.get()).metadata.deletionTimestamp).toBeDefined();
      return true;
    });
    // A check that is blocked reconciles without rest.
    await check.delete();
    const { items } = await server.get(`/apis/${MACHINE_API}/namespaces/${cluster.namespace}/machines`);
    expect(items.filter(({ metadata }) => metadata.deletionTimestamp)).toHaveLength(toDelete.length);
  });

  test("the same request to a remediator", async () => {
    const cluster = await openShiftCluster(server);
    const reboot = await createRebootTemplate(server, cluster.namespace, "soft");
    const [theirs, ours] = [
      await cluster.addMember("theirs"),
      await cluster.addMember("ours", { labels: { own: "" } }),
    ];
    await theirs.node.setCondition("Ready", "False", 7200);
    const selector = { matchExpressions: [{ key: "own", operator: "DoesNotExist" }] };
    await cluster.addHealthCheck("metal", { selector, remediationTemplate: reboot.ref });
    const live = await register(target("one", server.kubeconfig(), cluster.namespace), "ENFORCE");
    await live.write(performing(ours.machine.uid, { action: "Template", templateRef: reboot.ref }));

    const shapeOf = async ({ name, machine }) => {
      const { kind, spec, metadata } = await until("it is requested", async () =>
        (await reboot.requests()).find((request) => request.metadata.name === name),
      );
      const { "fleetmedic/remediation": _, ...annotations } = metadata.annotations;
      const shape = { kind, spec, annotations, labels: metadata.labels, owners: metadata.ownerReferences };
      return JSON.parse(JSON.stringify(shape).replace(name, "NAME").replace(machine.uid, "UID"));
    };
    expect(await shapeOf(ours)).toEqual(await shapeOf(theirs));
  });
});
