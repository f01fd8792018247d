import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { permissionsFor } from "../../src/providers/permissions.ts";
import { packagePath, packageVersion } from "../../src/config/package-files.ts";
import { loadSettings, SETTING_NAMES } from "../../src/config/settings.ts";
import type { Untyped } from "../support/client.ts";
import { workloadServer } from "../support/kube.ts";
import { testProgram } from "../support/programs.ts";
import { run } from "../support/run.ts";

const CHART = "deploy/helm/fleetmedic";

async function helm(args: string[], values: object) {
  return run(await testProgram("helm"), [...args, "--values=-"], { input: JSON.stringify(values) });
}

const render = (namespace: string, values: object) =>
  helm(["template", "fleetmedic", CHART, `--namespace=${namespace}`], values);
const objectsOf = (text: string): Untyped[] => parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);

const EVERYTHING = {
  settings: { FLEETMEDIC_MAX_BODY_BYTES: 8_388_608, FLEETMEDIC_OIDC_GRANTS: [{ group: "a: b", role: "admin" }] },
  tls: { secretName: "certificate" },
  receiverSecrets: ["oncall.slack"],
  rbac: {
    access: "enforce",
    nativeDelivery: true,
    guard: true,
    extraRules: [{ apiGroups: ["example.com"], resources: ["reboots"], verbs: ["get"] }],
  },
  podMonitor: { enabled: true, labels: { release: "prometheus" } },
  podAnnotations: { note: "yes" },
  extraVolumes: [{ name: "ca", configMap: { name: "ca" } }],
  extraVolumeMounts: [{ name: "ca", mountPath: "/etc/ca" }],
};

describe("the Helm chart", () => {
  it.each([
    ["its defaults", {}],
    ["every option", EVERYTHING],
  ])("passes helm lint, and a real API server takes it under the restricted profile, with %s", async (_, values) => {
    await helm(["lint", "--strict", CHART], values);
    const server = await workloadServer();
    await server.addCrd({ group: "monitoring.coreos.com", kind: "PodMonitor" });
    const namespace = await server.createNamespace();
    await server.patch(`/api/v1/namespaces/${namespace}`, {
      metadata: { labels: { "pod-security.kubernetes.io/warn": "restricted" } },
    });
    await server.kubectl(
      ["apply", "--validate=strict", "--warnings-as-errors", "--filename=-"],
      await render(namespace, values),
    );

    const { items: deployments } = await server.get(`/apis/apps/v1/namespaces/${namespace}/deployments`);
    const { items: budgets } = await server.get(`/apis/policy/v1/namespaces/${namespace}/poddisruptionbudgets`);
    expect(budgets.map(({ spec }: Untyped) => spec.selector)).toEqual(
      deployments.map(({ spec }: Untyped) => spec.selector),
    );
    expect(budgets.map(({ spec }: Untyped) => spec.unhealthyPodEvictionPolicy)).toEqual(["AlwaysAllow", "AlwaysAllow"]);
    const containers = deployments.map(({ spec }: Untyped) => spec.template.spec.containers[0]);
    expect(containers).toMatchObject(
      ["api", "worker"].map((role) => ({
        args: ["serve", "--role", role],
        livenessProbe: { httpGet: { path: "/healthz" } },
        readinessProbe: {
          httpGet: { path: role === "api" ? "/readyz/reads" : "/readyz", scheme: "tls" in values ? "HTTPS" : "HTTP" },
        },
      })),
    );
    expect(SETTING_NAMES).toEqual(expect.arrayContaining(containers[0].env.map(({ name }: Untyped) => name)));
  });

  it.each([
    [{}, "*"],
    [{ FLEETMEDIC_HOST: "::" }, "::"],
  ])("with the settings %j listens on %s", async (settings, value) => {
    const deployment = objectsOf(await render("ns", { settings })).find(({ kind }) => kind === "Deployment");
    const { env } = deployment.spec.template.spec.containers[0];
    expect(env.filter(({ name }: Untyped) => name === "FLEETMEDIC_HOST")).toEqual([{ name: "FLEETMEDIC_HOST", value }]);
    expect(loadSettings({ FLEETMEDIC_HOST: value }).host).toBe(value);
  });

  it("mounts each receiver's secret below the service's folder for them, in the API's Pods alone", async () => {
    const deployments = objectsOf(await render("ns", EVERYTHING)).filter(({ kind }) => kind === "Deployment");
    const mounted = deployments.filter(({ spec }) => {
      const { env, volumeMounts } = spec.template.spec.containers[0];
      const folder = env.find(({ name }: Untyped) => name === "FLEETMEDIC_RECEIVER_SECRETS_DIR").value;
      return volumeMounts.some(({ mountPath }: Untyped) => mountPath === `${folder}/oncall.slack`);
    });
    expect(mounted.map(({ metadata }) => metadata.name)).toEqual([expect.stringMatching(/-api$/)]);
  });

  it("passes numbers and lists on as the service reads them", async () => {
    const deployment = objectsOf(await render("ns", EVERYTHING)).find(({ kind }) => kind === "Deployment");
    expect(deployment.spec.template.spec.containers[0].env.slice(-2)).toEqual([
      { name: "FLEETMEDIC_MAX_BODY_BYTES", value: "8388608" },
      { name: "FLEETMEDIC_OIDC_GRANTS", value: '[{"group":"a: b","role":"admin"}]' },
    ]);
  });

  it.each([
    ["OBSERVE", {}, "", "ClusterRole"],
    ["ENFORCE", {}, "clusters", "Role"],
    ["ENFORCE", { nativeDelivery: true }, "", "ClusterRole"],
    ["ENFORCE", { guard: true }, "clusters", "Role"],
  ] as const)("grants exactly what %s needs, with %j", async (mode, extras, namespace, kind) => {
    const objects = objectsOf(await render("ns", { rbac: { access: mode.toLowerCase(), ...extras, namespace } }));
    const granted = objects
      .flatMap((object) => (object.kind === kind ? object.rules : []))
      .flatMap(({ apiGroups, resources, verbs }: Untyped) =>
        resources.flatMap((resource: string) => verbs.map((verb: string) => `${verb} ${apiGroups[0]}/${resource}`)),
      );
    const needed = permissionsFor({ provider: "CLUSTER_API", management: true, method: "WATCH", mode, ...extras })
      .filter(({ side }) => side === "machines")
      .flatMap(({ group, resource, verbs }) => verbs.map((verb) => `${verb} ${group}/${resource}`));
    expect(new Set(granted)).toEqual(new Set(needed));
  });

  it("grants nothing by default, and refuses an access that it does not know", async () => {
    expect(await render("ns", {})).not.toContain("rbac.authorization.k8s.io");
    await expect(render("ns", { rbac: { access: "all" } })).rejects.toThrow("rbac.access must be");
  });

  it("has the package's version", () => {
    expect(parse(readFileSync(packagePath(CHART, "Chart.yaml"), "utf8")).appVersion).toBe(packageVersion());
  });
});
