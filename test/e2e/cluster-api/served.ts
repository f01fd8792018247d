import { spawnChild } from "../../../src/app/local/child.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { packagePath } from "../../../src/config/package-files.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { serviceEnvironment } from "../../support/service.ts";
import { until } from "../../support/until.ts";

/** Starts the service as a process of its own. `program` is what Node runs before the command's name. */
export async function serveApart(program: string[]) {
  const port = await freePort();
  const env = await serviceEnvironment({ env: { FLEETMEDIC_PORT: `${port}` } });
  const child = spawnChild({
    title: "fleetmedic",
    command: process.execPath,
    args: [...program, "serve"],
    cwd: packagePath("."),
    env,
    stopSignal: "SIGTERM",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => child.abort());
  const url = `http://127.0.0.1:${port}`;
  await until("the service is ready", async () => (await fetch(`${url}/readyz`)).ok, 180);
  return { url, databaseUrl: env.DATABASE_URL, child };
}

export const FROM_SOURCE = ["--import", "tsx", "src/main.ts"];
