import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import { optionalProgram } from "./programs.ts";
import { until } from "./until.ts";

export const tinyproxy = optionalProgram(["tinyproxy"], "tinyproxy-bin");

/** Loopback is never proxied. This spelling is, and still reaches the test's own server on 127.0.0.1. */
export const proxied = (url: string) => url.replace("127.0.0.1", "0.0.0.0");

export async function startTinyproxy() {
  const [folder, port] = [temporaryFolder(), await freePort()];
  const log = join(folder, "log");
  writeFileSync(join(folder, "conf"), `Port ${port}\nListen 127.0.0.1\nBasicAuth me s3cret\nLogFile "${log}"\n`);
  const program = { title: "tinyproxy", command: tinyproxy!, args: ["-d", "-c", "conf"], cwd: folder };
  const child = spawnChild({ ...program, stopSignal: "SIGKILL", abortSignal: "SIGKILL" });
  onCleanup(() => child.abort());
  await until("the proxy listens", () => readFileSync(log, "utf8").includes("Accepting connections"));
  const url = `http://me:s3cret@127.0.0.1:${port}`;
  const requests = () => [...readFileSync(log, "utf8").matchAll(/Request \(.*\): (\S+ \S+)/g)].map(([, line]) => line);
  return { url, requests };
}
