import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { freePort } from "../../src/app/local/ports.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { eventCursor } from "../../src/services/events/cursor.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { emit, seedCluster } from "./seed.ts";

function example(page: string, language: string): string {
  return new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "ms").exec(
    readFileSync(packagePath(`docs/${page}.md`), "utf8"),
  )![1]!;
}

let service: TestService;
let port: string;
let clusterId: number;
const environment = () => ({ PATH: process.env.PATH, FLEETMEDIC_URL: service.url, FLEETMEDIC_TOKEN: service.token });

beforeAll(async () => {
  port = String(await freePort());
  service = await startService({ role: "api", env: { FLEETMEDIC_PORT: port } });
  clusterId = await seedCluster(service, {
    name: "shop",
    labels: { team: "shop" },
    machines: [
      { name: "shop-workers-x7k2p", state: "UNHEALTHY", holds: ["OBSERVE_ONLY"] },
      { name: "shop-workers-fine" },
    ],
  });
});

test("the curl query prints what the manual shows", async () => {
  const { stdout } = await promisify(execFile)("sh", ["-c", example("api", "sh")], { env: environment() });
  expect(JSON.parse(stdout)).toEqual(JSON.parse(example("api", "json")));
});

test("the token from the security page operates the shop's clusters", async () => {
  const { secret } = await service.mutate(example("security", "graphql"));
  expect(await service.query('{ cluster(name: "shop") { viewerRole } }', {}, secret)).toEqual({
    cluster: { viewerRole: "OPERATOR" },
  });
});

test("the subscriber prints each alert once, through a restart of the service and one of its own", async () => {
  const folder = temporaryFolder();
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "subscriber.mjs"), example("api", "js"));
  let printed = "";
  function startSubscriber() {
    const child = spawn(process.execPath, ["subscriber.mjs"], {
      cwd: folder,
      env: environment(),
      stdio: ["ignore", "pipe", "ignore"],
    });
    child.stdout.on("data", (text) => (printed += text));
    onCleanup(() => void child.kill());
    return child;
  }
  const alert = (through: TestService, name: string) =>
    emit(through, [{ type: "REMEDIATION_STARTED", clusterId, machine: { uid: name, name } }]);
  const handled = (count: number) =>
    until(`${count} are handled`, () => readFileSync(join(folder, "cursor"), "utf8") === eventCursor(count));

  const first = startSubscriber();
  await until("it has its starting point", () => existsSync(join(folder, "cursor")));
  await alert(service, "a");
  await handled(1);

  const { databaseUrl } = service;
  await service.stop();
  await alert(await startService({ role: "api", databaseUrl }), "b");
  service = await startService({ role: "api", databaseUrl, env: { FLEETMEDIC_PORT: port } });
  await handled(2);

  first.kill();
  await once(first, "close");
  await alert(service, "c");
  startSubscriber();
  await until("the last is printed", () => printed.includes(" c\n"));
  expect(printed).toBe("REMEDIATION_STARTED a\nREMEDIATION_STARTED b\nREMEDIATION_STARTED c\n");
});
