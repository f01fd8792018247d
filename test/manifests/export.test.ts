import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { PolicySpec } from "../../src/core/model/policy.ts";
import { PRESETS } from "../../src/core/presets.ts";
import { exportHealthBlock, exportMachineHealthCheck, exportToClusterApi } from "../../src/manifests/export.ts";
import { manifestJsonSchema } from "../../src/manifests/json-schema.ts";
import { budgetManifest, policyManifest } from "../../src/manifests/manifest.ts";
import { toLiteralYaml, toYaml } from "../../src/manifests/write.ts";
import { plainBlock, plainWorkerBlock, policySpec, SEEDED, selector } from "./arbitraries.ts";
import { read } from "./helpers.ts";

const version = fc.constantFrom("v1beta2" as const, "v1beta1" as const);
const clusterSelector = { matchLabels: { "fleetmedic/cluster": "one", "fleetmedic/namespace": "team" } };
const ready = { type: "Ready", status: "False", timeoutSeconds: 300 };

describe("export then import is the identity", () => {
  function expectIdentity(name: string, spec: PolicySpec, to: "v1beta2" | "v1beta1") {
    const { objects, inexpressible } = exportToClusterApi([{ name, spec }], to);
    const { policies, errorText, warningText } = read(toYaml(objects));
    expect([inexpressible, errorText, warningText]).toEqual([[], [], []]);
    expect(policies).toEqual([policyManifest(name, spec)]);
  }

  test("through a MachineHealthCheck", () => {
    fc.assert(
      fc.property(plainBlock, selector, version, (block, labels, to) =>
        expectIdentity("p", { clusterSelector, selector: labels, ...block }, to),
      ),
      SEEDED,
    );
  });

  test("through a ClusterClass", () => {
    const clusterClass = { name: "standard", namespace: "team", machineDeploymentClass: "worker" };
    fc.assert(
      fc.property(plainWorkerBlock, version, (block, to) =>
        expectIdentity("standard-worker", { clusterClass, ...block }, to),
      ),
      SEEDED,
    );
  });

  test("through our own manifest, with every field", () => {
    fc.assert(
      fc.property(policySpec, (spec) => {
        const { specs, errorText } = read(toLiteralYaml([policyManifest("p", spec)]));
        expect([errorText, specs]).toEqual([[], [spec]]);
      }),
      SEEDED,
    );
  });
});

describe("what Cluster API cannot express", () => {
  const target = { version: "v1beta2", name: "p", clusterName: "one" } as const;

  test("is named, and a rule that has it is left out whole", () => {
    const { object, inexpressible } = exportMachineHealthCheck(
      {
        presets: ["node-problem-detector"],
        checks: {
          unhealthyNodeConditions: [
            ready,
            { ...ready, type: "NTPProblem", status: "True", alertOnly: true },
            { ...ready, type: "ReadonlyFilesystem", status: "True", messageContains: "sda" },
          ],
          unhealthyNodeTaints: [{ key: "bad", timeoutSeconds: 0 }],
        },
        remediation: {
          maxInFlight: 1,
          steps: [{ action: "Cordon" }, { action: "Replace" }],
          brakes: { zoneOutage: { enabled: false } },
        },
      },
      target,
    );
    expect(inexpressible.map(({ field }) => field)).toEqual([
      "spec.presets[0]",
      "spec.checks.unhealthyNodeConditions[1].alertOnly",
      "spec.checks.unhealthyNodeConditions[2].messageContains",
      "spec.checks.unhealthyNodeTaints",
      "spec.remediation.steps",
      "spec.remediation.brakes",
      "spec.remediation.maxInFlight",
    ]);
    expect(inexpressible.map(({ losesRule = false }) => losesRule)).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
      false,
    ]);
    const plainOfPreset = PRESETS["node-problem-detector"].checks.unhealthyNodeConditions!.filter(
      (rule) => !rule.alertOnly,
    );
    expect(object.spec).toEqual({
      clusterName: "one",
      selector: { matchLabels: { "cluster.x-k8s.io/cluster-name": "one" } },
      checks: { unhealthyNodeConditions: [ready, ...plainOfPreset] },
    });
  });

  test.each([
    [{ checks: { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 600 }] } }, 2],
    [{ presets: ["gardener"] }, 10],
  ])("includes statusNot, as in %j, which becomes a rule for each other status", (spec, count) => {
    const { object, inexpressible } = exportMachineHealthCheck(spec, target);
    const rules = object.spec.checks.unhealthyNodeConditions;
    expect(rules).toHaveLength(count);
    expect(rules.slice(0, 2)).toEqual(
      ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds: 600 })),
    );
    expect(inexpressible.map(({ message, losesRule }) => [message, losesRule])).toEqual([
      [expect.stringContaining("times them apart"), undefined],
    ]);
  });

  test("includes a second default for one part of a class, while the other parts share one object", () => {
    const checks = (timeoutSeconds: number) => ({ unhealthyNodeConditions: [{ ...ready, timeoutSeconds }] });
    const ofClass = (name: string, part: object, seconds: number, priority?: number) => ({
      name,
      spec: { clusterClass: { name: "standard", namespace: "team", ...part }, checks: checks(seconds), priority },
    });
    const { objects, inexpressible } = exportToClusterApi(
      [
        ofClass("outranked", { machineDeploymentClass: "gpu" }, 1),
        ofClass("control-plane", { controlPlane: true }, 2),
        ofClass("workers", { machineDeploymentClass: "worker" }, 3),
        ofClass("gpu", { machineDeploymentClass: "gpu" }, 4, 1),
        ofClass("elsewhere", { namespace: "other", controlPlane: true }, 5),
      ],
      "v1beta2",
    );
    const healthCheck = (seconds: number) => ({ healthCheck: { checks: checks(seconds) } });
    const machineDeployments = [
      { class: "gpu", ...healthCheck(4) },
      { class: "worker", ...healthCheck(3) },
    ];
    expect(objects.map(({ metadata, spec }) => [metadata, spec])).toEqual([
      [
        { name: "standard", namespace: "team" },
        { controlPlane: healthCheck(2), workers: { machineDeployments } },
      ],
      [{ name: "standard", namespace: "other" }, { controlPlane: healthCheck(5) }],
    ]);
    expect(inexpressible.filter(({ losesRule }) => losesRule)).toMatchObject([{ file: "outranked" }]);
  });

  test("does not include a lone Template step, or a preset of plain rules", () => {
    const templateRef = { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "soft" };
    expect(
      exportMachineHealthCheck(
        { presets: ["cluster-api"], remediation: { steps: [{ action: "Template", templateRef }] } },
        target,
      ),
    ).toMatchObject({
      inexpressible: [],
      object: {
        spec: { checks: { unhealthyNodeConditions: [ready, { status: "Unknown" }] }, remediation: { templateRef } },
      },
    });
  });

  test("includes a scope of many clusters, which leaves a variable to fill in", () => {
    const { objects, inexpressible } = exportToClusterApi([{ name: "p", spec: { priority: 5 } }], "v1beta1");
    expect(inexpressible.map(({ field }) => field)).toEqual(["spec.clusterSelector", "spec.priority"]);
    expect(read(toYaml(objects), { variables: { CLUSTER_NAME: "two" } }).names).toEqual(["two-p"]);
  });

  test("is never lost in silence, and what is left is valid", () => {
    fc.assert(
      fc.property(policySpec, version, ({ clusterClass: _class, ...spec }, to) => {
        const { object, inexpressible } = exportMachineHealthCheck(spec, { ...target, version: to });
        const { specs, errorText } = read(object);
        expect(errorText).toEqual([]);
        const lost = (spec.checks?.unhealthyNodeConditions ?? []).filter(
          ({ type }) => !specs[0]?.checks?.unhealthyNodeConditions?.some((rule) => rule.type === type),
        );
        expect(inexpressible.length).toBeGreaterThanOrEqual(lost.length);
      }),
      { ...SEEDED, numRuns: 50 },
    );
  });

  test("a class default with no settings stays a check", () => {
    expect(exportHealthBlock({}, { version: "v1beta2", part: "controlPlane" }).fields).toEqual({
      healthCheck: { checks: { nodeStartupTimeoutSeconds: 600 } },
    });
  });
});

describe("the published JSON Schema", () => {
  const published = JSON.parse(readFileSync(new URL("../../schemas/manifest.schema.json", import.meta.url), "utf8"));
  const isValid = new Ajv({ strict: false }).compile(published);

  test("is what `fleetmedic schema` prints", () => {
    expect(published).toEqual(manifestJsonSchema());
  });

  test("takes every valid policy and budget", () => {
    fc.assert(
      fc.property(policySpec, (spec) => isValid(policyManifest("p", spec))),
      SEEDED,
    );
    expect(isValid(budgetManifest("fleet", { limit: "1%", minimum: 10 }))).toBe(true);
  });

  test.each([
    { prority: 1 },
    { delivery: "Post" },
    { checks: { nodeStartupTimeoutSeconds: 5 } },
    { checks: { unhealthyNodeConditions: [{ type: "Ready" }] } },
  ])("refuses %j", (spec) => {
    expect(isValid({ ...policyManifest("p", {}), spec })).toBe(false);
  });
});
