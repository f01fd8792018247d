import { setTimeout as sleep } from "node:timers/promises";
import { createLogger, type Logger } from "../config/logger.ts";
import { adminTokenFile } from "../config/secret-files.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import { type ProcessRole, type Service, startService } from "./wiring.ts";

// Within Kubernetes' default grace period.
const STOP_WITHIN_MS = 25_000;

/** Runs the service until a signal comes. */
export async function serve(role: ProcessRole): Promise<void> {
  const settings = loadSettings();
  const log = createLogger(settings.logLevel);
  const signalled = nextSignal();
  const service = await startService(role, settings, log);
  log.info({ url: service.url, role }, "Fleetmedic is running");
  if (role !== "worker") process.stdout.write(greeting(service.url, settings));
  await stopOnSignal(service, signalled, log);
}

/** Resolves at the first SIGINT, SIGTERM or SIGHUP. Later ones are ignored: npm passes a Ctrl-C on a second time. */
export function nextSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, resolve);
  });
}

export async function stopOnSignal(
  service: Pick<Service, "stop">,
  signalled: Promise<NodeJS.Signals>,
  log: Logger,
): Promise<never> {
  log.info({ signal: await signalled }, "stopping");
  const stopped = await Promise.race([service.stop().then(() => true), sleep(STOP_WITHIN_MS, false)]);
  if (!stopped) log.warn("gave up waiting for a clean stop");
  process.exit(stopped ? 0 : 1);
}

function greeting(url: string, settings: Settings): string {
  const token = settings.adminToken ? "FLEETMEDIC_ADMIN_TOKEN" : adminTokenFile(settings.dataDir);
  const command = process.env.npm_lifecycle_event === "start" ? "npx fleetmedic" : "fleetmedic";
  return [
    `Fleetmedic is running at ${url}`,
    `The admin token is in ${token}`,
    "Next, in another terminal:",
    `  ${command} register NAME --kubeconfig FILE`,
    "",
  ].join("\n");
}
