import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sharedPath } from "../support/shared-files.ts";
import { read } from "./helpers.ts";

const folder = sharedPath("manifests");
const variables = { CLUSTER_NAME: "one", NAMESPACE: "default", CLUSTER_CLASS_NAME: "standard" };
const readFile = (name: string) => read(readFileSync(join(folder!, name)), { variables });
const files = folder ? readdirSync(folder).filter((name) => name.endsWith(".yaml")) : [];
const converted: Record<string, { name: string; clusterName: string }[]> = folder
  ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"))
  : {};

const FOREIGN = /Cluster API would not accept/;
const TEMPLATE = /is a template.*Render it first/;
const ready = (status: string, timeoutSeconds = 300) => ({ type: "Ready", status, timeoutSeconds });
const classDefaults = (name: string, ...workers: string[]) => [
  { clusterClass: { name, controlPlane: true }, checks: {} },
  ...workers.map((machineDeploymentClass) => ({ clusterClass: { name, machineDeploymentClass } })),
];
const e2eCheck = {
  checks: { unhealthyNodeConditions: [{ status: "False", timeoutSeconds: 10 }] },
  remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "100%" } },
};
const gardener = {
  checks: {
    nodeStartupTimeoutSeconds: 1200,
    unhealthyNodeConditions: [
      "Ready",
      "KernelDeadlock",
      "ReadonlyFilesystem",
      "DiskPressure",
      "NetworkUnavailable",
    ].map((type) => ({
      type,
      statusNot: type === "Ready" ? "True" : "False",
      timeoutSeconds: 600,
    })),
  },
  remediation: { maxInFlight: 1 },
};
const nodeCheck = (kind: string, ...more: object[]) => ({
  checks: { unhealthyNodeConditions: [ready("False"), ready("Unknown"), ...more] },
  remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "49%" }, templateRef: { kind } },
});
const override = {
  clusterSelector: { matchLabels: { "fleetmedic/cluster": "one" } },
  checks: { nodeStartupTimeoutSeconds: 3600 },
};

const READ: [file: string, specs: object[], warning?: RegExp][] = [
  ["cluster-api__clusterclass-in-memory-v1beta2", classDefaults("in-memory", "default-worker")],
  ["cluster-api__docker-clusterclass-v1beta1", classDefaults("quick-start", "default-worker")],
  ["hetzner__clusterclass-v1beta2", classDefaults("quick-start", "hcloud-worker", "baremetal-worker")],
  ["metal3__clusterclass-mixed-keys", classDefaults("example-clusterclass", "example-worker"), FOREIGN],
  ["tanzu-framework__vsphere-clusterclass-null-healthcheck", [], /nothing to read.*ClusterClass/],
  ["argo-cd__shoot-with-status-no-workers", [], /nothing to read.*Shoot/],
  ["vsphere__mhc-v1beta2-with-v1beta1-body", [e2eCheck], FOREIGN],
  [
    "cluster-api__docker-mhc-prerelease-v1beta2",
    [{ ...e2eCheck, checks: { ...e2eCheck.checks, nodeStartupTimeoutSeconds: 30 } }],
    FOREIGN,
  ],
  [
    "azure__mhc-windows",
    [{ checks: { unhealthyNodeConditions: [ready("False"), ready("Unknown")] } }],
    /never matches "false"/,
  ],
  ["vsphere__cluster-topology-overrides", [override, override], /standard-scale is not in the input/],
  [
    "ARO-RP__mhc-quoted-number",
    [
      {
        checks: {
          nodeStartupTimeoutSeconds: 1500,
          unhealthyNodeConditions: [ready("False", 900), ready("Unknown", 900)],
        },
        remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 1 } },
      },
    ],
    /every cluster/,
  ],
  ["gardener__shoot-example", [gardener], /one timer/],
  ["machine-controller-manager__machinedeployment", [gardener], /one timer/],
  ["node-healthcheck-operator__nhc-sample", [nodeCheck("SelfNodeRemediationTemplate")], /every cluster/],
  ["node-healthcheck-operator__nhc-unquoted-false", [nodeCheck("ProviderXRemedyTemplate")], /rounds up/],
  [
    "virt-platform-autopilot__nhc-fence-agents",
    [nodeCheck("FenceAgentsRemediationTemplate", { type: "SBRStorageUnhealthy" })],
    /every cluster/,
  ],
];

const REFUSED: [file: string, error: RegExp][] = [
  ["rke2__template-misspelt-triggerif", /:220: .*Did you mean unhealthyLessThanOrEqualTo\?/],
  [
    "cluster-api__clusterclass-misindented-healthcheck",
    /:120: .*directly under spec.controlPlane: check its indentation/,
  ],
  ["eks-anywhere__refuse-go-template", TEMPLATE],
  ["eks-anywhere__mhc-quoted-go-template", TEMPLATE],
  ["helm-charts__refuse-helm-shoot", TEMPLATE],
  ["tanzu-framework__ytt-mhc-nulls", TEMPLATE],
  ["azure__mhc-patch-delete", /has no spec/],
  ["virt-platform-autopilot__nhc-no-spec", /has no spec/],
  ["autoshiftv2__mhc-inside-string", /nothing to read.*an object with no kind/],
];

describe.skipIf(!folder)("files as people publish them", () => {
  test("each has an expected result", () => {
    expect([...Object.keys(converted), ...[...READ, ...REFUSED].map(([name]) => `${name}.yaml`)].toSorted()).toEqual(
      files.toSorted(),
    );
  });

  test("Cluster API's own conversions are matched", () => {
    for (const [file, checks] of Object.entries(converted)) {
      const { policies, warningText } = readFile(file);
      const found = policies.map(({ metadata, spec: { clusterSelector, ...spec } }) => ({
        name: metadata.name,
        clusterName: clusterSelector?.matchLabels?.["fleetmedic/cluster"],
        ...spec,
      }));
      expect([found, warningText], file).toEqual([checks, []]);
    }
  });

  test.each(READ)("%s is read", (file, specs, warning?) => {
    const result = readFile(`${file}.yaml`);
    expect(result).toMatchObject({ errorText: [], specs });
    expect(result.warningText.join("\n")).toMatch(warning ?? /^$/);
  });

  test.each(REFUSED)("%s is refused", (file, error) => {
    const { errorText } = readFile(`${file}.yaml`);
    expect(errorText.length).toBeGreaterThan(0);
    expect(errorText.filter((text) => !error.test(text))).toEqual([]);
  });
});
