import { expect, test } from "vitest";
import { liveOpenShiftHealthCheck } from "../../src/manifests/live.ts";
import { healthCheckObject, WORKERS } from "../support/openshift.ts";
import { read } from "./helpers.ts";

const scope = { cluster: "prod" };
const TEMPLATE = {
  apiVersion: "infrastructure.cluster.x-k8s.io/v1beta1",
  kind: "Metal3RemediationTemplate",
  name: "a",
};
const POWER_CYCLE = { "machine.openshift.io/remediation-strategy": "external-baremetal" };

test("OpenShift's check becomes a policy for the cluster that it is given", () => {
  const check = healthCheckObject("workers", {
    maxUnhealthy: "40%",
    nodeStartupTimeout: "0",
    remediationTemplate: TEMPLATE,
  });
  const { specs, errors, warnings } = read(check, { scope });
  expect({ errors, warnings }).toEqual({ errors: [], warnings: [] });
  expect(specs).toEqual([
    {
      clusterSelector: { matchLabels: { "fleetmedic/cluster": "prod" } },
      selector: WORKERS,
      checks: {
        nodeStartupTimeoutSeconds: 0,
        unhealthyNodeConditions: ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds: 300 })),
      },
      remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "40%" }, templateRef: TEMPLATE },
    },
  ]);
});

test("one that is given no cluster says that it reaches all", () => {
  expect(read(healthCheckObject("workers")).warningText).toEqual([expect.stringContaining("every cluster")]);
});

test.each([
  [{ clusterName: "one" }, /spec.clusterName: is not a known field/],
  [{ unhealthyRange: "[1-2]" }, /spec.unhealthyRange: is not a known field/],
  [{ unhealthyConditions: [] }, /needs at least one condition/],
  [{ maxUnhealty: 1 }, /Did you mean maxUnhealthy/],
])("what OpenShift would not accept is refused: %j", (spec, message) => {
  const { specs, errorText } = read(healthCheckObject("workers", spec), { scope });
  expect({ specs, errorText }).toEqual({ specs: [], errorText: [expect.stringMatching(message)] });
});

test("a check that power-cycles hosts never becomes a policy that deletes them", () => {
  expect(read(healthCheckObject("metal", {}, POWER_CYCLE), { scope }).errorText).toEqual([
    expect.stringContaining("power-cycles a host"),
  ]);
  // OpenShift lets a template outrank the strategy.
  const withTemplate = healthCheckObject("metal", { remediationTemplate: TEMPLATE }, POWER_CYCLE);
  expect(read(withTemplate, { scope }).specs).toMatchObject([{ remediation: { templateRef: TEMPLATE } }]);
});

test.each([
  ["1", 1],
  [2, 2],
  ["40%", "40%"],
])("a live check's maxUnhealthy of %j is %j", (maxUnhealthy, limit) => {
  expect(liveOpenShiftHealthCheck(healthCheckObject("workers", { maxUnhealthy }))).toMatchObject({
    block: { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: limit } } },
  });
});
