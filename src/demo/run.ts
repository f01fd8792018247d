import { currentCursor } from "../cli/follow.ts";
import { paint } from "../cli/terminal.ts";
import { startLocalServers } from "../app/local/index.ts";
import { createLogger, type Logger } from "../config/logger.ts";
import { nextSignal, stopOnSignal } from "../app/serve.ts";
import { startService } from "../app/wiring.ts";
import { type Simulator, startSimulator } from "../simulator/simulator.ts";
import { FLEET, populate } from "./fleet.ts";
import { recordHistory } from "./history.ts";
import { Narrator } from "./narrator.ts";
import { demoSettings, makeDemoFolder } from "./settings.ts";
import { Scenario } from "./scenario.ts";
import { tellStory } from "./story.ts";

type OnStop = (step: () => void | Promise<void>) => void;

interface Started {
  url: string;
  cursor: string;
  simulator: Simulator;
}

const OWNER_SECONDS = { delay: 4, drain: 5, boot: 10 };

/** Runs the service on a simulated fleet, and tells its story, until a signal comes. */
export async function runDemo(speed: number): Promise<void> {
  const settings = demoSettings(process.env);
  const log = createLogger(settings.logLevel);
  const ending = new AbortController();
  const signalled = nextSignal().finally(() => ending.abort());
  const steps: Parameters<OnStop>[0][] = [];
  async function stop(): Promise<void> {
    for (const step of steps.splice(0)) await step();
  }

  try {
    const started = await start(settings, log, speed, ending.signal, (step) => void steps.unshift(step));
    const command = process.env.npm_lifecycle_event === "demo" ? "npx fleetmedic" : "fleetmedic";
    process.stdout.write(greeting(started, settings.adminToken));
    const narrator = new Narrator(command);
    const scenario = new Scenario(started.simulator, narrator, speed, ending.signal);
    await Promise.all([tellStory(scenario), narrator.relayAlerts(started.cursor, ending.signal)]);
  } catch (error) {
    if (!ending.signal.aborted) {
      ending.abort();
      await stop();
      throw error;
    }
  }
  process.stderr.write("\nStopping the demo, and deleting its data\n");
  await stopOnSignal({ stop }, signalled, log);
}

async function start(
  given: ReturnType<typeof demoSettings>,
  log: Logger,
  speed: number,
  signal: AbortSignal,
  onStop: OnStop,
): Promise<Started> {
  function announce(step: string): void {
    signal.throwIfAborted();
    process.stderr.write(`${step}\n`);
  }

  announce("Starting a Postgres and a Redis for the demo alone");
  const folder = await makeDemoFolder(given.dataDir);
  onStop(() => folder.remove());
  const servers = await startLocalServers({ ...given, dataDir: folder.path }, log);
  onStop(() => servers.stop());
  const settings = { ...given, dataDir: folder.path, databaseUrl: servers.databaseUrl, redisUrl: servers.redisUrl };

  announce("Simulating a fleet, and its last week");
  const { delay, drain, boot } = OWNER_SECONDS;
  const owner = { delayMs: (delay * 1000) / speed, drainMs: (drain * 1000) / speed, bootMs: (boot * 1000) / speed };
  const simulator = await startSimulator({ nodeBytes: 3000, owner, pods: true });
  onStop(() => simulator.stop());
  populate(simulator);
  // The past is stored before any worker runs. The story then uses this API too, which needs no certificate.
  const internal = await startService("api", { ...settings, host: "127.0.0.1", port: 0, tls: null, oidc: null }, log);
  onStop(() => internal.stop());
  await recordHistory(internal.backend, simulator);
  // The story sees the service through the CLI's own client, which these point at it.
  process.env.FLEETMEDIC_URL = internal.url;
  process.env.FLEETMEDIC_TOKEN = settings.adminToken;
  const cursor = await currentCursor();

  announce("Starting the service");
  const service = await startService("all", settings, log);
  onStop(() => service.stop());
  return { url: service.url, cursor, simulator };
}

function greeting({ url, simulator }: Started, token: string): string {
  const machines = simulator.list("Machine").length;
  return [
    "",
    paint("bold", "Fleetmedic is running on a simulated fleet."),
    `Its ${FLEET.length} clusters, ${machines} Machines and week of history are made up. The service is the real one.`,
    "Your own data is not touched, and the demo's is deleted when you press Ctrl-C.",
    "",
    `Open ${paint("bold", `${url}/#token=${encodeURIComponent(token)}`)}`,
    "",
    "For the CLI, in another terminal:",
    `  export FLEETMEDIC_URL=${shellWord(url)}`,
    `  export FLEETMEDIC_TOKEN=${shellWord(token)}`,
    "",
    'Faults are dated back, so that five-minute timeouts run out in seconds. Lines with "|" are the service\'s alerts.',
    "",
  ].join("\n");
}

function shellWord(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
