import { beforeAll, describe, expect, it, vi } from "vitest";
import type { Mode } from "../../../src/core/model/basics.ts";
import type { Target } from "../../../src/providers/contract.ts";
import { probe } from "../../../src/providers/index.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { simulator } from "../../simulator/support.ts";
import type { Untyped } from "../../support/client.ts";
import { type KubeServer, managementServer, uniqueName, workloadServer } from "../../support/kube.ts";
import { createCapiCluster, createGardenerPool, createNode } from "../../support/objects.ts";
import { rbac, SETTINGS, target } from "../harness.ts";

let management: KubeServer;
let workload: KubeServer;
let namespace: string;

beforeAll(async () => {
  [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  namespace = await management.createNamespace();
  await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
});

async function problemsOf(where: Target, mode: Mode = "OBSERVE") {
  const result = await probe(where, mode, SETTINGS);
  return result.kind === "unusable" ? result.problems : [];
}

const problem = (code: string, words: string, field = "kubeconfig") => ({
  code,
  field,
  message: expect.stringContaining(words),
});

describe("the connection", () => {
  it("names a kubeconfig that cannot be read", async () => {
    expect(await problemsOf(target("a", "just text"))).toMatchObject([{ code: "KUBECONFIG" }]);
  });

  it("names an address where nothing listens", async () => {
    const kubeconfig = management.kubeconfig(undefined, `https://127.0.0.1:${await freePort()}`);
    expect(await problemsOf(target("a", kubeconfig))).toEqual([problem("ADDRESS", "refused")]);
  });

  it("names a certificate from another authority", async () => {
    const kubeconfig = workload.kubeconfig(undefined, management.url);
    expect(await problemsOf(target("a", kubeconfig))).toEqual([problem("CERTIFICATE", "not trusted")]);
  });

  it("names refused credentials, each under its own field", async () => {
    const where = target("a", workload.kubeconfig("wrong"), namespace, management.kubeconfig("wrong"));
    expect(await problemsOf(where)).toEqual([
      problem("CREDENTIALS", "401"),
      problem("CREDENTIALS", "401", "machinesKubeconfig"),
    ]);
  });

  it("says that there are no in-cluster credentials outside a Pod", async () => {
    vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
    const where: Target = { name: "a", namespace: null, access: { cluster: { kind: "inCluster" }, machines: null } };
    expect(await problemsOf(where)).toEqual([problem("KUBECONFIG", "not running in a Pod")]);
    vi.unstubAllEnvs();
  });

  it.each([429, 503])("waits out a passing %i, but not one that asks for minutes", async (code) => {
    const sim = await simulator();
    sim.inject(null, { kind: "status", code }, 1000);
    expect(await problemsOf(target("a", sim.kubeconfig()), "ENFORCE")).toEqual([]);
    sim.inject(null, { kind: "status", code, retryAfterSeconds: 120 });
    expect(await problemsOf(target("a", sim.kubeconfig()))).toEqual([problem("ADDRESS", `HTTP ${code}`)]);
  });

  it("sends nothing but GET requests to register for observing", async () => {
    const sim = await simulator();
    sim.addCluster({ name: "one", machines: 1 });
    const methods = new Set<string>();
    sim.intercept(({ method }) => void methods.add(method));
    expect(await probe(target("a", sim.kubeconfig()), "OBSERVE", SETTINGS)).toMatchObject({
      kind: "usable",
      management: true,
      warnings: [],
    });
    expect([...methods]).toEqual(["GET"]);
  });
});

describe("permissions", () => {
  it("names each verb and resource of the printed role, when it alone is missing", async () => {
    const [{ rules }] = await rbac("--mode", "enforce", "-n", namespace);
    const cases = rules.flatMap((rule: Untyped) => rule.verbs.map((verb: string) => ({ rule, verb })));
    expect(cases).toHaveLength(14);
    for (const { rule, verb } of cases) {
      const fewer = rules
        .map((each: Untyped) =>
          each === rule ? { ...each, verbs: each.verbs.filter((other: string) => other !== verb) } : each,
        )
        .filter(({ verbs }: Untyped) => verbs.length > 0);
      const { kubeconfig } = await management.createUser(fewer, namespace);
      const result = await probe(target("hub", kubeconfig, namespace), "ENFORCE", SETTINGS);
      const [resource] = rule.resources[0].split("/");
      expect(result.kind, `${verb} ${resource}`).toBe(
        ["events", "clusterclasses"].includes(resource) ? "usable" : "unusable",
      );
      const said = result.kind === "usable" ? result.warnings : result.problems.map(({ message }) => message);
      expect(said).toEqual([expect.stringMatching(`: ${verb} on ${resource}\\S* in the namespace ${namespace}`)]);
    }
  });

  it("does not take one namespace's rights for all", async () => {
    const [{ rules }] = await rbac("-n", namespace);
    const { kubeconfig } = await management.createUser(rules, namespace);
    expect(await problemsOf(target("hub", kubeconfig))).toContainEqual(
      problem("PERMISSION", "get, list, watch on machines.cluster.x-k8s.io in every namespace"),
    );
  });

  it("accepts a right to just the kubeconfig Secrets", async () => {
    const [{ rules }] = await rbac("-n", namespace);
    const named = rules.map((rule: Untyped) =>
      rule.resources[0] === "secrets" ? { ...rule, resourceNames: ["one-kubeconfig"] } : rule,
    );
    expect(
      await problemsOf(target("hub", (await management.createUser(named, namespace)).kubeconfig, namespace)),
    ).toEqual([]);
  });
});

describe("a cluster whose Machines are in another", () => {
  const pair = (namespace: string | null, machines = management) =>
    target("shop", workload.kubeconfig(), namespace, machines.kubeconfig());

  it("needs a valid namespace, a machine API and a Cluster", async () => {
    expect(await problemsOf(pair(null))).toEqual([problem("UNSUPPORTED", "Name the namespace", "namespace")]);
    expect(await problemsOf(pair("No/Such"))).toEqual([problem("UNSUPPORTED", "not a valid name", "namespace")]);
    expect(await problemsOf(pair("default", workload))).toEqual([
      problem("UNSUPPORTED", "serves neither", "machinesKubeconfig"),
    ]);
    expect(await problemsOf(pair(await management.createNamespace()))).toEqual([
      problem("UNSUPPORTED", "has no Cluster", "namespace"),
    ]);
  });

  it("must be told apart from the other Clusters there", async () => {
    const namespace = await management.createNamespace();
    for (const name of ["a", "b"]) await createCapiCluster(management, { namespace, name });
    expect(await problemsOf(pair(namespace))).toEqual([problem("UNSUPPORTED", "several Clusters (a, b)", "namespace")]);
    expect(await problemsOf({ ...pair(namespace), name: "b" })).toEqual([]);
  });

  it("is not enforced on while none of its Machines' Nodes is there", async () => {
    const namespace = await management.createNamespace();
    const pool = await createGardenerPool(management, namespace, "workers");
    const node = await createNode(workload, uniqueName("node"));
    await pool.addMachine(uniqueName("elsewhere"));
    expect(await problemsOf(pair(namespace), "ENFORCE")).toEqual([
      problem("UNSUPPORTED", "may not belong together", "namespace"),
    ]);
    expect(await probe(pair(namespace), "OBSERVE", SETTINGS)).toMatchObject({
      warnings: [expect.stringContaining("may not belong")],
    });
    await pool.addMachine(node.name);
    expect(await probe(pair(namespace), "ENFORCE", SETTINGS)).toMatchObject({ provider: "GARDENER", warnings: [] });
  });
});
