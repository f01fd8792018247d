import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unprivilegedAccount } from "../../src/app/local/account.ts";
import { spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import { optionalProgram } from "./programs.ts";

export const pgbouncer = optionalProgram(["pgbouncer"], "pgbouncer");

/** A PgBouncer with stock settings but for those given. Returns the URL of the same database through it. */
export async function startPgBouncer(databaseUrl: string, settings: Record<string, string>): Promise<string> {
  const url = new URL(databaseUrl);
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const port = String(await freePort());
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  const all = {
    listen_addr: "127.0.0.1",
    listen_port: port,
    unix_socket_dir: "",
    auth_type: "scram-sha-256",
    auth_file: join(folder, "users"),
    ...settings,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}\n`);
  const config = `[databases]\n* = host=${url.hostname} port=${url.port}\n[pgbouncer]\n${lines.join("")}`;
  writeFileSync(join(folder, "pgbouncer.ini"), config);
  const child = spawnChild({
    title: "PgBouncer",
    command: pgbouncer ?? "pgbouncer",
    args: [join(folder, "pgbouncer.ini")],
    cwd: "/",
    account: unprivilegedAccount(),
    stopSignal: "SIGQUIT",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => child.abort());
  await child.prints(/process up/);
  url.port = port;
  return url.href;
}
