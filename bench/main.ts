import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { packagePath } from "../src/config/package-files.ts";
import { measureOn, type Settings, scaled } from "./fleet.ts";
import { preview } from "./preview.ts";
import { replay } from "./replay.ts";
import { type Figure, table } from "./report.ts";
import { calls } from "./calls/index.ts";
import { deadlines } from "./rows/deadlines.ts";
import { growth } from "./rows/growth.ts";
import { heartbeats } from "./rows/heartbeats.ts";
import { repairs } from "./rows/repairs.ts";
import { stalls } from "./rows/stalls.ts";
import { storm } from "./rows/storm.ts";
import { subscribers } from "./rows/subscribers.ts";
import { commits } from "./rows/commits.ts";
import { workers } from "./rows/workers.ts";
import { sync } from "./rows/sync.ts";

/** These share one large fleet. Those that leave the most behind come last. */
const ON_LARGE_FLEET = { sync, growth, heartbeats, preview, subscribers, deadlines, storm, calls };
const ON_OWN_FLEETS = {
  repairs,
  stalls,
  replay,
  commits,
  "one-worker": (settings: Settings) => workers(1, settings),
  "four-workers": (settings: Settings) => workers(4, settings),
};

function positive(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

const program = new Command("npm run bench --")
  .description("Measures the built service on a simulated fleet, beside a client that only reads and parses.")
  .addArgument(
    new Argument("[rows...]", "all, if none is named").choices(Object.keys({ ...ON_LARGE_FLEET, ...ON_OWN_FLEETS })),
  )
  .option("--scale <factor>", "1 is 5,000 clusters; the targets are meant for that", positive, 1)
  .option("--seconds <n>", "the length of each timed window", positive, 40)
  .option("--profile <folder>", "leave a CPU profile of the service there", (path) => resolve(path))
  .option("--root <folder>", "measure the build in another checkout", (path) => resolve(path), packagePath("."))
  .parse();
if (process.platform !== "linux") program.error("The benchmark reads /proc, so it needs Linux.");

const settings = program.opts<Settings>();
function chosen<Row>(rows: Record<string, Row>): Row[] {
  return Object.entries(rows).flatMap(([name, row]) =>
    program.args.length === 0 || program.args.includes(name) ? [row] : [],
  );
}

const figures: Figure[] = [];
const shared = chosen(ON_LARGE_FLEET);
if (shared.length > 0) {
  const shape = {
    clusters: scaled(5000, settings),
    machinesEach: 20,
    nodeBytes: 30_000,
    checked: scaled(500, settings),
  };
  figures.push(...(await measureOn(shape, shared, settings)));
}
for (const row of chosen(ON_OWN_FLEETS)) figures.push(...(await row(settings)));

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(
  `Scale ${settings.scale} on ${cpus().length} cores of ${cpus()[0]?.model}, ${memory}, Node.js ${process.version}\n`,
);
console.log(table(figures));
