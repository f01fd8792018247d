import { afterEach, expect, it } from "vitest";
import { blockAnnotation, fieldManager } from "../../../src/providers/cluster-api/native/tags.ts";
import { rule } from "../../services/rollouts/support.ts";
import { runCleanups } from "../../support/cleanup.ts";
import type { Untyped } from "../../support/client.ts";
import { managementServer } from "../../support/kube.ts";
import { CLASS_DEFAULT, checksOf, nativePolicy, startNativeFleet } from "./support.ts";

afterEach(runCleanups);

const SOUND = checksOf(300).checks;
const MISTAKEN = { unhealthyNodeConditions: [...SOUND.unhealthyNodeConditions, rule("Ready", "True", 300)] };
const inWorkers = (entry: object) => ({
  workers: { machineDeployments: [{ ...entry, healthCheck: { checks: MISTAKEN } }] },
});

it("a mistaken rule that an earlier release delivered is taken out of a check, an override and a class", async () => {
  const server = await managementServer();
  const fleet = await startNativeFleet(server, { clusters: { c1: {} } });
  const { api, service, base, settle, checks, states } = fleet;

  /** As that release left them: the rule is in the stored version, and in what was written for that version. */
  async function addMistake(policyName: string, path: string, annotation: string, specOf: (live: Untyped) => object) {
    const where = { policyName, version: 1 };
    const { policyVersion } = service.backend.database;
    const { spec } = await policyVersion.findFirstOrThrow({ where });
    const { apiVersion, kind, metadata, ...live } = await server.get(`${base}/${path}`);
    const annotations = { [annotation]: metadata.annotations[annotation] };
    const body = { apiVersion, kind, metadata: { name: metadata.name, annotations }, spec: specOf(live) };
    await policyVersion.updateMany({ where, data: { spec: { ...(spec as object), checks: MISTAKEN } } });
    const written = await server.request("PATCH", `${base}/${path}?fieldManager=${fieldManager(policyName)}`, body, {
      contentType: "application/apply-patch+yaml",
    });
    expect(JSON.stringify(written.spec)).toContain('"status":"True"');
    await settle();
    expect(await states()).toEqual({ c1: "DELIVERED" });
  }

  await api.apply(nativePolicy(checksOf(300), "check"));
  await settle();
  const path = `machinehealthchecks/${(await checks())[0].metadata.name}`;
  await addMistake("check", path, "fleetmedic/policy", ({ spec }) => ({ ...spec, checks: MISTAKEN }));
  expect((await checks())[0].spec.checks).toEqual(SOUND);
  await fleet.archive("check");

  const clusterSelector = { matchLabels: { "fleetmedic/cluster": "c1" } };
  await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300), clusterSelector }, "override"));
  await settle();
  await addMistake("override", "clusters/c1", blockAnnotation("override"), () => ({
    topology: inWorkers({ name: "md" }),
  }));
  expect((await fleet.override("c1")).healthCheck.checks).toEqual(SOUND);
  await fleet.archive("override");

  await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300) }, "class"));
  await settle();
  await addMistake("class", "clusterclasses/standard", blockAnnotation("class"), () => inWorkers({ class: "worker" }));
  expect((await fleet.inClass()).healthCheck.checks).toEqual(SOUND);
});
