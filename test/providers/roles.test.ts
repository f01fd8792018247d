import { expect, it } from "vitest";
import type { Untyped } from "../support/client.ts";
import { managementServer, uniqueName } from "../support/kube.ts";
import { rbac } from "./harness.ts";

const verbsOf = (roles: Untyped[]) =>
  new Set(roles.flatMap(({ rules }) => rules.flatMap(({ verbs }: Untyped) => verbs)));

it.each(["cluster-api", "gardener", "nodes-only"])(
  "lets %s only read in observe mode, and not watch if polled",
  async (provider) => {
    expect(verbsOf(await rbac("--provider", provider))).toEqual(new Set(["get", "list", "watch"]));
    expect(verbsOf(await rbac("--provider", provider, "--method", "poll"))).toEqual(new Set(["get", "list"]));
  },
);

it("grants only get on Secrets, and nothing for a single cluster", async () => {
  const onSecrets = (roles: Untyped[]) =>
    roles.flatMap(({ rules }) => rules).filter(({ resources }) => resources.includes("secrets"));
  expect(onSecrets(await rbac("--mode", "enforce", "--native-delivery"))).toMatchObject([{ verbs: ["get"] }]);
  expect(onSecrets(await rbac("--mode", "enforce", "--single-cluster"))).toEqual([]);
});

it("prints a role and a binding that Kubernetes accepts", async () => {
  const server = await managementServer();
  const namespace = await server.createNamespace();
  const items = await rbac(
    "--mode",
    "approve",
    "-n",
    namespace,
    "--name",
    uniqueName("fm"),
    "--service-account",
    `${namespace}/medic`,
  );
  await server.kubectl(["create", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
  const { items: bindings } = await server.get(
    `/apis/rbac.authorization.k8s.io/v1/namespaces/${namespace}/rolebindings`,
  );
  expect(bindings).toMatchObject([
    { roleRef: { kind: "Role", name: items[0].metadata.name }, subjects: [{ name: "medic", namespace }] },
  ]);
});

it.each([
  [["--provider", "karpenter"], /Allowed choices/],
  [["--provider", "gardener", "--service-account", "a/b"], /Choose one with --side/],
  [["--provider", "gardener", "--mode", "enforce", "--native-delivery"], /only for --provider cluster-api/],
  [["--provider", "nodes-only", "-n", "shop"], /Nodes have no namespace/],
  [["--template", "RebootTemplate.example.com"], /Nothing is written in observe mode/],
  [["--mode", "enforce", "--template", "Reboot"], /KIND.GROUP/],
  [["--service-account", "medic"], /NAMESPACE\/NAME/],
])("refuses %j", async (args, message) => {
  await expect(rbac(...args)).rejects.toThrow(message);
});
