import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../../src/config/package-files.ts";
import { file, spawnCli } from "../../cli/support.ts";
import { argumentsTo, blocksOf } from "../../docs/pages.ts";
import { temporaryFolder } from "../../support/cleanup.ts";
import { run } from "../../support/run.ts";
import { ADMIN_TOKEN, startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { describeCases, HANG_MS, type Lab } from "./cases.ts";
import { CLASS_TIMEOUT_SECONDS, ManagedCluster } from "./cluster.ts";
import { drill } from "./drill.ts";
import { startManagers } from "./managers.ts";
import { FROM_SOURCE, serveApart } from "./served.ts";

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

  test("the drill", { timeout: HANG_MS }, async () => {
    const { controllers } = lab;
    const dog = spawnCli`watchdog --kubeconfig ${file(controllers.server.kubeconfig())} --after 20s`;
    const [service] = await Promise.all([
      serveApart(FROM_SOURCE),
      until("it reports", () => dog.stdout.includes("Watching"), 180),
    ]);
    const killed = () => until("it fires", () => dog.stdout.includes("Lifted the pause"), 180);
    const result = await drill({ controllers, service, watchdog: { killed }, outageSeconds: 20 });
    dog.child.kill();
    console.log(dog.stdout, result);
    expect(result.lostInOutage).toEqual({ alone: 5, guarded: 0 });
  });

  test("the README's steps end in a replacement, which explain gives the cause of", {
    concurrent: true,
    timeout: HANG_MS,
  }, async () => {
    const shape = { controlPlane: 1, workers: 2, checked: true };
    const [cluster, fleetmedic] = await Promise.all([
      ManagedCluster.create(lab.controllers, "readme", shape),
      serveBuilt(),
    ]);
    const kubeconfig = join(temporaryFolder(), "config");
    writeFileSync(kubeconfig, cluster.server.kubeconfig());
    // A watch never ends, and the other namespaces belong to the other cases.
    for (const args of argumentsTo("fleetmedic", blocksOf("README.md", "sh").join("\n"))) {
      if (args[0] === "watch") continue;
      if (args[0] === "watchdog") args.push("--once");
      const own = args.map((word, index) => (args[index - 1] === "--kubeconfig" ? kubeconfig : word));
      await fleetmedic(...own, ...(args[0] === "register" ? ["--namespace", cluster.name] : []));
    }

    const [sick] = await cluster.names("workers");
    await cluster.setReady(sick, "False", CLASS_TIMEOUT_SECONDS + 1);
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
  const program = packagePath("bin/fleetmedic.js");
  const { url } = await serveApart([program]);
  const env = { ...process.env, FLEETMEDIC_URL: url, FLEETMEDIC_TOKEN: ADMIN_TOKEN };
  return (...args: string[]) => run(process.execPath, [program, ...args], { env });
}
