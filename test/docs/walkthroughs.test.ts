import { dirname } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { file, pointAt, runCli } from "../cli/support.ts";
import { startInbox } from "../services/receivers/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { argumentsTo, blocksOf, textOf } from "./pages.ts";

const HEALTH_CHECK = { checks: { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 900 }] } };

/** A new service, and a management cluster for whatever kubeconfig the manual names. */
async function newInstallation(clusters: Record<string, object>) {
  const sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  for (const [name, spec] of Object.entries(clusters)) sim.addCluster({ name, machines: 5, ...spec });
  const service = await startService();
  pointAt(service);
  const api = operator(service);

  /** `standIns` replace the words that name the reader's own files, Machines and hosts. Returns what each printed. */
  async function follow(script: string, standIns: Record<string, string> = {}) {
    // A watch never ends.
    const commands = argumentsTo("fleetmedic", script).filter(([name]) => name !== "watch");
    expect(commands).not.toEqual([]);
    const printed: string[] = [];
    for (const written of commands) {
      const args = written.flatMap((word, index) => {
        if (word === "-w") return [];
        if (written[index - 1] === "--kubeconfig") return file(sim.kubeconfig());
        return word.startsWith("examples/") ? packagePath(word) : (standIns[word] ?? word);
      });
      // Nor does a watchdog, but one look is enough for it to report.
      if (args[0] === "watchdog") await runCli(["watchdog", "--kubeconfig", file(sim.kubeconfig()), "--once"]);
      if (args[0] === "watchdog" && !args.includes("--print")) continue;
      const { code, stdout, stderr } = await runCli(args);
      expect(code, `fleetmedic ${written.join(" ")}\n${stderr}`).toBe(0);
      if (args[0] === "register") await api.untilCount({}, 5 * Object.keys(clusters).length);
      printed.push(stdout);
    }
    return printed;
  }
  return { sim, api, follow };
}

function blockWith(page: string, command: string) {
  return blocksOf(page, "sh").find((block) => block.includes(command)) ?? "";
}

test("the README's steps end in a repair by the cluster's own check, under guard", async () => {
  const { sim, api, follow } = await newInstallation({ one: { healthCheck: HEALTH_CHECK } });
  await follow(blocksOf("README.md", "sh").join("\n"));
  sim.setCondition("one", "one-m0", { ...LONG_NOT_READY, ageSeconds: 1000 });
  await until("it is marked", () => sim.repairs().some(({ kind }) => kind === "marked"));
  await api.untilRepair("one-m0", "IN_PROGRESS");
});

test("moving over ends with the check guarded and then adopted, and uninstalling leaves it as it was", async () => {
  const { sim, api, follow } = await newInstallation({ one: { healthCheck: HEALTH_CHECK } });
  const annotations = () => sim.list("MachineHealthCheck")[0].metadata.annotations;
  expect((await follow(blockWith("docs/moving-over.md", "guard on"))).at(-1)).toMatch(/enforce +guarding/);
  await until("the check is seen to be on standby", async () => (await api.count({ coverage: ["GUARDED"] })) === 5);
  await follow(blockWith("docs/moving-over.md", "policy adopt"));
  await api.untilCount({ coverage: ["POLICY"] }, 5);
  expect(annotations()).toHaveProperty(["cluster.x-k8s.io/paused"]);
  await follow(blockWith("docs/moving-over.md", "unregister"));
  await until("no cluster is left", async () => (await api.clusters()).length === 0);
  expect(annotations()).toEqual({});
});

test("the commands that change clusters run in their order", async () => {
  const { api, follow } = await newInstallation({ shop: {}, "edge-7": { labels: { env: "staging" } } });
  await follow("fleetmedic register eu --kubeconfig hub.yaml");
  await follow(blockWith("docs/clusters.md", "unregister"));
  await until("no cluster is left", async () => (await api.clusters()).length === 0);
});

/** One cluster under the example policy, in which one Node has just run out its time. */
async function withSickMachine(mode: string) {
  const installation = await newInstallation({ one: { labels: { env: "prod", region: "eu" } } });
  await installation.follow(`fleetmedic register eu --kubeconfig hub.yaml --mode ${mode}
    fleetmedic apply -f examples/workers.yaml`);
  installation.sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await installation.api.untilState("one-m0", "UNHEALTHY");
  return installation;
}

test("the commands for someone who is paged find, approve and hold", async () => {
  const { api, follow } = await withSickMachine("approve");
  await api.untilRepair("one-m0", "PROPOSED");
  const printed = await follow(blockWith("docs/cli.md", "fleetmedic approve"), { "one-md-0-x7k2p": "one-m0" });
  const [status, explanation, timeline] = printed;
  expect(status).toContain("one-m0");
  for (const text of [explanation, timeline]) expect(text).toContain("PLEG is not healthy");
  await api.untilHeld("one-m0", "HELD");
});

test("the examples of get find what they ask for", async () => {
  const { follow } = await withSickMachine("observe");
  const [sick, held, clusters, policy] = await follow(blockWith("docs/cli.md", "get audit"));
  expect([sick.includes("one-m0"), held.includes("one-m0")]).toEqual([true, false]);
  expect(clusters).toMatch(/^one /m);
  expect(policy).toContain("kind: HealthPolicy");
});

test("the pipeline checks, replays and rolls out a policy, and waves can be spelt out", async () => {
  const { follow } = await withSickMachine("observe");
  const longer = (seconds: string) => file(textOf("examples/workers.yaml").replaceAll("300", seconds));
  const draft = longer("360");
  const standIns = { "policies/": dirname(draft), "policies/workers.yaml": draft, "10m": "1s" };
  const printed = await follow(blockWith("docs/cli.md", "--wait -o json"), standIns);
  expect(printed.map((text) => JSON.parse(text))).toMatchObject([
    { policies: [{ metadata: { name: "workers" } }] },
    { state: "COMPLETED" },
    { state: "COMPLETED" },
  ]);

  const script = blockWith("docs/cli.md", "--wave 50%").replace("env=dev,tier=web", "env=prod");
  expect((await follow(script, { "workers.yaml": longer("380") }))[0]).toContain("workers");
});

test("the examples of importing, exporting and evaluating run on a cluster's own objects", async () => {
  const { sim, follow } = await newInstallation({ one: { healthCheck: HEALTH_CHECK } });
  const listOf = (items: object[]) => file({ apiVersion: "v1", kind: "List", items });
  const checks = listOf(sim.list("MachineHealthCheck"));
  const policy = packagePath("examples/workers.yaml");
  const standIns = {
    "cluster-template.yaml": checks,
    "-": checks,
    "policies/": dirname(policy),
    "policies.yaml": file(
      textOf("examples/workers.yaml").replace(
        "spec:",
        "spec:\n  clusterSelector: { matchLabels: { fleetmedic/cluster: one } }",
      ),
    ),
    "policy.yaml": policy,
    "management.yaml": listOf(["Cluster", "Machine", "MachineHealthCheck"].flatMap((kind) => sim.list(kind))),
    "nodes.yaml": listOf(sim.list("Node", "one")),
  };
  await follow("fleetmedic apply -f policies.yaml", standIns);
  const [imports, exports] = blocksOf("docs/importing.md", "sh");
  for (const text of await follow(imports, standIns)) expect(text).toContain("HealthPolicy");
  for (const text of await follow(exports, standIns)) expect(text).toContain("kind: MachineHealthCheck");
  expect((await follow(blockWith("docs/checks.md", "evaluate"), standIns))[0]).toContain("workers");
});

test("the examples for roles, tokens and receivers run", async () => {
  const { follow } = await newInstallation({});
  for (const text of await follow(blockWith("docs/providers.md", "rbac"))) expect(text).toMatch(/kind: \w*Role/);
  expect((await follow(blockWith("docs/security.md", "token create")))[0]).not.toBe("");

  const inbox = await startInbox();
  const script = blockWith("docs/alerts.md", "receiver create").replace(/--url \S+/, `--url ${inbox.url}`);
  await follow(script);
  expect(inbox.requests).not.toEqual([]);
});
