import { join } from "node:path";
import { buildSharedConsole } from "../console/build.ts";
import { runCleanups, temporaryFolder } from "./cleanup.ts";
import { launchManagement, launchWorkload } from "./kube.ts";
import { launchSharedPostgres } from "./postgres.ts";
import { launchSharedRedis } from "./redis.ts";
import { CONSOLE_SOCKET_VARIABLE, offerSharedServers, SOCKET_VARIABLE } from "./shared-servers.ts";

export function offerAll(socketPath: string): Promise<void> {
  return offerSharedServers(socketPath, {
    postgres: launchSharedPostgres,
    redis: launchSharedRedis,
    management: launchManagement,
    workload: launchWorkload,
  });
}

export async function setup(): Promise<void> {
  const consoleSocket = join(temporaryFolder(), "console.sock");
  await offerSharedServers(consoleSocket, { console: buildSharedConsole });
  process.env[CONSOLE_SOCKET_VARIABLE] = consoleSocket;
  if (process.env[SOCKET_VARIABLE]) return;
  const socketPath = join(temporaryFolder(), "servers.sock");
  await offerAll(socketPath);
  process.env[SOCKET_VARIABLE] = socketPath;
}

export const teardown = runCleanups;
