import { expect, test } from "vitest";
import { exportMachineHealthCheck } from "../../src/manifests/export.ts";
import { liveMachineHealthCheck } from "../../src/manifests/live.ts";
import { validatePolicySpec } from "../../src/manifests/validate.ts";
import { nativeProblems } from "../../src/providers/cluster-api/native/expressible.ts";
import { object, policyText, read } from "./helpers.ts";

const HEALTHY = { type: "Ready", status: "True", timeoutSeconds: 300 };
const SICK = { ...HEALTHY, status: "False" };
const checks = { unhealthyNodeConditions: [HEALTHY, SICK] };
const selector = { matchLabels: { a: "b" } };
const MHC = object("cluster.x-k8s.io/v1beta2", "MachineHealthCheck", { clusterName: "one", selector, checks });

test.each([
  [
    'unhealthyNodeConditions: [{ type: ready, status: "False", timeoutSeconds: 1 }]',
    /\[0\]\.type: .*Did you mean Ready\?$/,
  ],
  ['unhealthyNodeConditions: [{ type: Redy, status: "False", timeoutSeconds: 1 }]', /Did you mean Ready\?$/],
  ["unhealthyNodeConditions: [{ type: Ready, status: true, timeoutSeconds: 1 }]", /\.status: matches healthy Nodes/],
  ["unhealthyNodeConditions: [{ type: Ready, statusNot: False, timeoutSeconds: 1 }]", /\.statusNot: matches healthy/],
  ["unhealthyMachineConditions: [{ type: NodeReady, status: True, timeoutSeconds: 1 }]", /matches healthy Machines/],
])("a HealthPolicy with %s is refused", (rules, error) => {
  expect(read(policyText(`checks:\n  ${rules}`))).toMatchObject({
    errors: [{ line: 6 }],
    errorText: [expect.stringMatching(error)],
  });
});

test("a spec is refused too, unless it is a copy of a cluster's check", () => {
  expect(validatePolicySpec({ checks }).kind).toBe("invalid");
  expect(validatePolicySpec({ checks }, { imported: true })).toMatchObject({
    spec: { checks },
    warnings: [{ fix: 'Did you mean status: "False"?' }],
  });
});

const older = { unhealthyConditions: [{ type: "Redy", status: "False", timeout: "5m" }] };
test.each([
  [MHC, "spec.checks.unhealthyNodeConditions[0].status"],
  [
    object("cluster.x-k8s.io/v1beta1", "ClusterClass", { controlPlane: { machineHealthCheck: older } }),
    "spec.controlPlane.machineHealthCheck.unhealthyConditions[0].type",
  ],
  [
    object("remediation.medik8s.io/v1alpha1", "NodeHealthCheck", {
      remediationTemplate: { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "t" },
      unhealthyConditions: [{ type: "Ready", status: "True", duration: "5m" }],
    }),
    "spec.unhealthyConditions[0].status",
  ],
  [
    object("core.gardener.cloud/v1beta1", "Shoot", {
      provider: { workers: [{ name: "p", machineControllerManager: { nodeConditions: ["KernelReady"] } }] },
    }),
    "spec.provider.workers[0].machineControllerManager.nodeConditions",
  ],
])("an imported $kind gets a warning", (manifest, field) => {
  const { errorText, policies, warnings } = read(manifest);
  expect([errorText, policies.length]).toEqual([[], 1]);
  expect(warnings.filter(({ message }) => message.includes("repairs nothing"))).toMatchObject([{ field }]);
});

test("a mirrored check keeps the rule, with a warning", () => {
  expect(liveMachineHealthCheck(MHC)).toMatchObject({
    block: { checks },
    warnings: [expect.stringContaining("Ready=True")],
  });
});

test("such a rule is never handed to Cluster API, which would act on it", () => {
  const exported = exportMachineHealthCheck({ checks }, { version: "v1beta2", name: "x", clusterName: "one" });
  expect(exported.object).toMatchObject({ spec: { checks: { unhealthyNodeConditions: [SICK] } } });
  expect(nativeProblems({ checks, delivery: "Native" })).toMatchObject([
    { field: "spec.checks.unhealthyNodeConditions[0].status" },
  ]);
  expect(nativeProblems({ checks: { unhealthyNodeConditions: [SICK] }, delivery: "Native" })).toEqual([]);
});
