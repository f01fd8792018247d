import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { spawnChild } from "../../../src/app/local/child.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { packagePath } from "../../../src/config/package-files.ts";
import { argumentsTo, blocksOf } from "../../docs/pages.ts";
import { onCleanup, temporaryFolder } from "../../support/cleanup.ts";
import { run } from "../../support/run.ts";
import { ADMIN_TOKEN, serviceEnvironment, startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { describeCases, HANG_MS, type Lab } from "./cases.ts";
import { ManagedCluster } from "./cluster.ts";
import { startManagers } from "./managers.ts";

const { CAPI_BIN = "", CAPI_SRC = "" } = process.env;
const available = CAPI_BIN !== "" && CAPI_SRC !== "";
if (!available)
  console.warn("CAPI_BIN and CAPI_SRC are not both set, so the tests on Cluster API's own controllers are skipped.");

describe.skipIf(!available)("on Cluster API's own controllers", () => {
  let lab: Lab;

  beforeAll(async () => {
    const [controllers, service] = await Promise.all([startManagers(CAPI_BIN, CAPI_SRC), startService()]);
    lab = { controllers, service };
  }, HANG_MS);

  describeCases(() => lab);

  test("the README's steps end in a replacement, which explain gives the cause of", {
    concurrent: true,
    timeout: HANG_MS,
  }, async () => {
    const shape = { controlPlane: 1, workers: 2, checked: false };
    const [cluster, fleetmedic] = await Promise.all([
      ManagedCluster.create(lab.controllers, "readme", shape),
      serveBuilt(),
    ]);
    const kubeconfig = join(temporaryFolder(), "config");
    writeFileSync(kubeconfig, cluster.server.kubeconfig());
    // A watch never ends, and the other namespaces belong to the other cases.
    for (const args of argumentsTo("fleetmedic", blocksOf("README.md", "sh").join("\n"))) {
      if (args[0] === "watch") continue;
      const own = args.map((word, index) => (args[index - 1] === "--kubeconfig" ? kubeconfig : word));
      await fleetmedic(...own, ...(args[0] === "register" ? ["--namespace", cluster.name] : []));
    }

    const [sick] = await cluster.names("workers");
    await cluster.setReady(sick, "False", 301);
    await cluster.untilRunning(3, [sick]);
    const explanation = await cluster.until("the repair is over", async () => {
      const text = await fleetmedic("explain", sick);
      if (!text.includes("It was replaced by")) throw new Error(text);
      return text;
    });
    console.log(explanation);
    expect(explanation).toContain("UNHEALTHY: UnhealthyNode: Node condition Ready is False");
    expect(explanation).not.toContain("The Node has been deleted");
  });
});

/** Builds and starts the service as `npm start` does, and returns its command line. */
async function serveBuilt() {
  await run(process.execPath, ["--import", "tsx", "scripts/build.ts", "--if-stale"]);
  const [program, port] = [packagePath("bin/fleetmedic.js"), await freePort()];
  const service = spawnChild({
    title: "fleetmedic",
    command: process.execPath,
    args: [program, "serve"],
    cwd: packagePath("."),
    env: await serviceEnvironment({ env: { FLEETMEDIC_PORT: `${port}` } }),
    stopSignal: "SIGTERM",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => service.abort());
  const url = `http://127.0.0.1:${port}`;
  await until("the service is ready", async () => (await fetch(`${url}/readyz`)).ok, 180);
  const env = { ...process.env, FLEETMEDIC_URL: url, FLEETMEDIC_TOKEN: ADMIN_TOKEN };
  return (...args: string[]) => run(process.execPath, [program, ...args], { env });
}
