import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSchema } from "graphql";
import { describe, expect, it } from "vitest";
import { freePort } from "../../src/app/local/ports.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { apiClient } from "../support/client.ts";
import { workersPolicy } from "../support/fleet.ts";
import { managementServer, uniqueName, workloadServer } from "../support/kube.ts";
import { createCapiCluster, createNode, isMarked } from "../support/objects.ts";
import { run } from "../support/run.ts";
import { until } from "../support/until.ts";

/** As in a user's shell: without what `npm run` and the test runner add for this checkout. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|config_(local_)?prefix)|INIT_CWD|NODE_ENV|DATABASE_URL|REDIS_URL)/.test(name),
  ),
);

async function packTarball(): Promise<string> {
  const folder = temporaryFolder();
  const [{ filename }] = JSON.parse(
    await run("npm", ["pack", "--json", `--pack-destination=${folder}`], { env: SHELL }),
  );
  return join(folder, filename);
}

async function install(source: string): Promise<string> {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  await run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], { cwd, env: SHELL });
  return cwd;
}

async function expectMainJob(cwd: string): Promise<void> {
  const bin = join(cwd, "node_modules/.bin/fleetmedic");
  const port = await freePort();
  const env = { ...SHELL, FLEETMEDIC_PORT: String(port), FLEETMEDIC_DATA_DIR: join(cwd, "data") };
  const url = `http://127.0.0.1:${port}`;
  const service = spawn(bin, ["serve"], { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
  onCleanup(() => service.kill("SIGKILL"));
  await until("the service is ready", async () => (await fetch(`${url}/readyz`)).ok, 240);

  const [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  const namespace = await management.createNamespace();
  const cluster = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  const names = [1, 2, 3].map(() => uniqueName("m"));
  const [node] = await Promise.all(names.map((name) => createNode(workload, name)));
  const [machine] = await Promise.all(names.map((name) => cluster.addMachine(name)));

  writeFileSync(join(cwd, "kubeconfig"), management.kubeconfig());
  writeFileSync(join(cwd, "policy.json"), JSON.stringify(workersPolicy()));
  await run(bin, ["apply", "-f", "policy.json"], { cwd, env });
  await run(bin, ["register", "hub", "--kubeconfig=kubeconfig", `--namespace=${namespace}`, "--mode=enforce"], {
    cwd,
    env,
  });
  const api = apiClient(url, readFileSync(join(cwd, "data/admin-token"), "utf8").trim());
  const alerts = await api.subscribe("subscription { remediationAlerts { type machineName } }");
  await node!.setCondition("Ready", "False", 400);
  await until("the Machine is marked", async () => isMarked(await machine!.get()));
  await until("the alert arrives", () =>
    alerts.some(({ type, machineName }) => type === "REMEDIATION_STARTED" && machineName === names[0]),
  );
  expect((await (await fetch(url)).text()).includes("<html")).toBe(existsSync(packagePath("console")));

  service.kill("SIGTERM");
  expect(await once(service, "exit")).toEqual([0, null]);
}

describe.concurrent("installed outside the checkout, Fleetmedic runs the main job and publishes its SDL", () => {
  it.for([
    ["npm pack's tarball", packTarball],
    ["a git URL, which has what is committed", async () => `git+${pathToFileURL(packagePath(".")).href}`],
  ] as const)("from %s", async ([, source], { expect }) => {
    const folder = await install(await source());
    const sdl = readFileSync(createRequire(`${folder}/`).resolve("fleetmedic/schema.graphql"), "utf8");
    expect(buildSchema(sdl).getSubscriptionType()?.getFields()).toHaveProperty("remediationAlerts");
    await expectMainJob(folder);
  });
});
