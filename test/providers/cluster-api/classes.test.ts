import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { HealthBlock } from "../../../src/core/model/facts.ts";
import { blockAnnotation } from "../../../src/providers/cluster-api/native/tags.ts";
import { readSnapshot } from "../../../src/providers/snapshot.ts";

// Each case's `expect` is the choice that Cluster API v1.13's topology controller made.
const cases = readFileSync(new URL("fixtures/classes.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const factsOf = (...objects: object[]) => readSnapshot(objects).clusters[0]!.facts;
const named = (name: string) => structuredClone(cases.find((each) => each.name === name));

/** A MachineHealthCheck has no maxInFlight: the controller gives that to the MachineDeployment. */
function asHealthCheck(block: HealthBlock | null) {
  const { maxInFlight: _, ...remediation } = block?.remediation ?? {};
  return block && { checks: block.checks ?? {}, remediation };
}

it("has all the recorded cases", () => expect(cases).toHaveLength(44));

it.each(cases)("chooses as Cluster API does: $name", ({ clusterClass, cluster, expect: expected }) => {
  const { topology, mirroredChecks } = factsOf(clusterClass, cluster);
  const [controlPlane, ...deployments] = topology!.parts;
  expect({
    controlPlane: asHealthCheck(controlPlane!.effective),
    machineDeployments: Object.fromEntries(deployments.map(({ name, effective }) => [name, asHealthCheck(effective)])),
  }).toEqual(expected);
  expect(mirroredChecks.map(asHealthCheck)).toEqual(
    [expected.controlPlane, ...Object.values(expected.machineDeployments)].filter(Boolean),
  );
});

it("warns of an override that sets only maxInFlight", () => {
  const { clusterClass, cluster } = named("class-full.override-max-in-flight.enabled-unset");
  const warnings = factsOf(clusterClass, cluster).mirroredChecks.map((check) => check.warnings);
  expect(warnings).toEqual([[], [], [expect.stringContaining("drops every check")]]);
});

it("lets maxInFlight alone fall back to the class", () => {
  const { clusterClass, cluster } = named("class-full.override-checks.enabled-unset");
  clusterClass.spec.workers.machineDeployments[0].healthCheck.remediation.maxInFlight = 2;
  expect(factsOf(clusterClass, cluster).topology?.parts[2]?.effective?.remediation).toEqual({ maxInFlight: 2 });
});

it("finds a class in another namespace, and only there", () => {
  const { clusterClass, cluster } = named("class-full.override-none.enabled-unset");
  cluster.spec.topology.classRef.namespace = "classes";
  expect(factsOf(clusterClass, cluster).topology?.classFound).toBe(false);
  clusterClass.metadata.namespace = "classes";
  expect(factsOf(clusterClass, cluster).mirroredChecks).toHaveLength(3);
});

it("knows the blocks that native delivery wrote", () => {
  const { clusterClass, cluster } = named("class-full.override-checks.enabled-unset");
  const tag = (policy: string, parts: string[]) => ({
    [blockAnnotation(policy)]: JSON.stringify({ policy, version: 3, parts }),
  });
  cluster.metadata.annotations = tag("override", ["tuned"]);
  clusterClass.metadata.annotations = tag("default", ["worker"]);
  const { topology, mirroredChecks } = factsOf(clusterClass, cluster);
  expect(topology?.parts.map(({ relation }) => relation)).toEqual(["overrides", "inherits", "inherits"]);
  expect(mirroredChecks.map(({ deliveredPolicy }) => deliveredPolicy)).toEqual([
    null,
    { name: "default", version: 3 },
    { name: "override", version: 3 },
  ]);
});

describe("in v1beta1", () => {
  const head = (kind: string, name: string) => ({ apiVersion: "cluster.x-k8s.io/v1beta1", kind, metadata: { name } });
  const machineHealthCheck = { unhealthyConditions: [{ type: "Ready", status: "False", timeout: "5m" }] };
  const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 300 }] };
  const clusterClass = {
    ...head("ClusterClass", "standard"),
    spec: { workers: { machineDeployments: [{ class: "worker", machineHealthCheck }] } },
  };
  const partWith = (fields: object) => {
    const topology = {
      class: "standard",
      workers: { machineDeployments: [{ class: "worker", name: "blue", ...fields }] },
    };
    return factsOf(clusterClass, { ...head("Cluster", "one"), spec: { topology } }).topology?.parts[1];
  };

  it("maxInFlight is outside the check, and drops nothing", () => {
    const effective = { checks, remediation: { maxInFlight: 1 } };
    expect(partWith({ strategy: { remediation: { maxInFlight: 1 } } })).toMatchObject({
      relation: "inherits",
      effective,
    });
  });

  it("enable: false turns the check off", () => {
    expect(partWith({ machineHealthCheck: { enable: false } })).toMatchObject({
      relation: "disables",
      effective: null,
    });
  });
});
