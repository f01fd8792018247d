import { type Command, Option } from "commander";
import { packageVersion } from "../../config/package-files.ts";
import { CLUSTER_LABEL, MANAGEMENT_LABEL } from "../../core/model/basics.ts";
import { request, send } from "../client.ts";
import { serviceUrl } from "../endpoint.ts";
import { EXIT } from "../exit.ts";
import { plural, relative, span, stateCell } from "../format.ts";
import {
  type AdviceFilter,
  CheckRegistration,
  GetViewer,
  type GetViewerQuery,
  type ClusterFragment,
  CountSignals,
  ListAdvice,
  ListBudgets,
  ListClusters,
  ListReceivers,
  ListRegistrations,
  ListWorkers,
  type Mode,
  type RegistrationFragment,
} from "../generated/operations.ts";
import { registrationNamed } from "../lookups.ts";
import { examples, outputOption } from "../options.ts";
import { Columns, isStructured, type OutputOptions, printStructured } from "../output.ts";
import { readPages } from "../paging.ts";
import { choicesOf, enumValue, typed } from "../words.ts";

interface Finding {
  result: "OK" | "WARNING" | "FAILED" | "SKIPPED";
  subject: string;
  message: string;
}

type Viewer = GetViewerQuery["viewer"];

const MAX_SKEW_SECONDS = 30;
const EXPIRY_NOTICE_MS = 7 * 86_400_000;

function finding(result: Finding["result"], subject: string, message: string): Finding {
  return { result, subject, message };
}

async function* checkService(viewer: Viewer, isReady: boolean): AsyncGenerator<Finding> {
  const skew = (Date.parse(viewer.now) - Date.now()) / 1000;
  if (isReady) yield finding("OK", "service", `${serviceUrl()} is ready, at version ${viewer.serviceVersion}.`);
  if (viewer.serviceVersion !== packageVersion())
    yield finding("WARNING", "version", `This CLI is version ${packageVersion()}.`);
  if (Math.abs(skew) > MAX_SKEW_SECONDS)
    yield finding(
      "WARNING",
      "clock",
      `This machine's clock is ${span(skew)} off the service's, so ages shown here are too.`,
    );
  const { expiresAt } = viewer;
  if (expiresAt && Date.parse(expiresAt) - Date.now() < EXPIRY_NOTICE_MS)
    yield finding("WARNING", "token", `It expires ${relative(expiresAt)}.`);
  else yield finding("OK", "token", `${viewer.name}, with the role ${typed(viewer.role)}.`);
}

async function* checkFleet(): AsyncGenerator<Finding> {
  const workers = (await readPages(async (at) => (await request(ListWorkers, at)).page)).items.filter(
    ({ alive }) => alive,
  );
  if (workers.length > 0) yield finding("OK", "workers", `${plural(workers.length, "worker")} alive.`);
  else
    yield finding(
      "FAILED",
      "workers",
      'None is alive, so nothing is judged. Start one with "fleetmedic serve --role worker".',
    );
  for (const { hostname, problem } of workers) {
    if (problem !== null) yield finding("FAILED", `worker/${hostname}`, `Its repairs and polls wait. ${problem}`);
  }
  for (const { name, tripped } of (await readPages(async (at) => (await request(ListBudgets, at)).page)).items) {
    if (tripped) yield finding("WARNING", `budget/${name}`, "It is tripped, and holds repairs.");
  }
  for (const { name, problem } of (await readPages(async (at) => (await request(ListReceivers, at)).page)).items) {
    if (problem !== null) yield finding("FAILED", `receiver/${name}`, problem);
  }
}

async function* checkRegistration(
  { id, name, problem }: RegistrationFragment,
  mode: Mode | undefined,
): AsyncGenerator<Finding> {
  const subject = `registration/${name}`;
  const { warnings, userErrors } = (await request(CheckRegistration, { input: { id, mode } })).result;
  for (const { message } of userErrors) yield finding("FAILED", subject, message);
  for (const message of warnings ?? []) yield finding("WARNING", subject, message);
  if (userErrors.length > 0) return;
  if (problem !== null) yield finding("FAILED", subject, problem);
  else
    yield finding(
      "OK",
      subject,
      `It answers, and grants what ${mode ? `${typed(mode)} mode needs` : "its modes need"}.`,
    );
}

/** A cluster that is only observed may be new, and a part that nothing checks may be meant. Neither fails by itself. */
function* checkCoverage({ qualifiedName, mode, counts, coverageLost }: ClusterFragment): Generator<Finding> {
  const { none, exempt } = counts.coverage;
  if (none === 0) return;
  const failed = coverageLost || (mode !== "OBSERVE" && none + exempt === counts.total);
  const command = `fleetmedic get machines --coverage none --cluster ${qualifiedName}`;
  const message = `Nothing checks ${none} of its ${plural(counts.total, "Machine")}${coverageLost ? " any more" : ""}: see "${command}".`;
  yield finding(failed ? "FAILED" : "WARNING", `cluster/${qualifiedName}`, message);
}

async function* checkClusters(registration: string | undefined): AsyncGenerator<Finding> {
  const { items } = await readPages(
    async (at) => (await request(ListClusters, { filter: { registration }, ...at })).page,
  );
  for (const { qualifiedName, connection, problems, guard } of items) {
    const subject = `cluster/${qualifiedName}`;
    if (connection.state !== "CONNECTED")
      yield finding(connection.state === "CONNECTING" ? "WARNING" : "FAILED", subject, connection.message);
    if (guard.impaired) yield finding("FAILED", subject, guard.message);
    for (const { kind, name, message } of problems) yield finding("WARNING", subject, `${kind} ${name}: ${message}`);
  }
  for (const cluster of items) yield* checkCoverage(cluster);
  const connected = items.filter(({ connection }) => connection.state === "CONNECTED").length;
  const all = connected > 0 && connected === items.length;
  yield finding(all ? "OK" : "WARNING", "clusters", `${connected} of ${items.length} connected.`);
}

async function* checkSignals(): AsyncGenerator<Finding> {
  const { totalCount } = (await request(CountSignals, { filter: { statuses: ["FIRING"], matched: false } })).signals;
  if (totalCount === 0) return;
  const alerts = totalCount === 1 ? "1 firing alert matches" : `${totalCount} firing alerts match`;
  yield finding("WARNING", "signals", `${alerts} no Node: see "fleetmedic get signals --unmatched".`);
}

async function* checkPolicies(registration: string | undefined): AsyncGenerator<Finding> {
  // A registration gives its name to its one cluster, or to the management label of many.
  const selectors =
    registration === undefined ? [null] : [CLUSTER_LABEL, MANAGEMENT_LABEL].map((label) => `${label}=${registration}`);
  for (const clusterSelector of selectors) {
    const filter: AdviceFilter = { codes: ["STEP_CANNOT_WORK", "GUARD_OUTRANKED"], clusterSelector };
    const { items } = await readPages(async (at) => (await request(ListAdvice, { filter, ...at })).page);
    for (const { policyNames, message } of items) yield finding("WARNING", `policy/${policyNames.join(",")}`, message);
  }
}

async function* examine(name: string | undefined, mode: Mode | undefined): AsyncGenerator<Finding> {
  // First, because a service that cannot use Postgres may answer nothing else.
  const ready = await send("/readyz");
  if (!ready.ok) yield finding("FAILED", "service", `It is not ready: ${(await ready.text()).trim().slice(0, 800)}`);
  const { viewer } = await request(GetViewer, {});
  yield* checkService(viewer, ready.ok);
  if (viewer.fleetRole !== null) yield* checkFleet();
  if (viewer.fleetRole === null || viewer.fleetRole === "VIEWER") {
    yield finding("SKIPPED", "permissions", "Trying them takes the operator role on the whole fleet.");
  } else {
    const registrations =
      name === undefined
        ? (await readPages(async (at) => (await request(ListRegistrations, at)).page)).items
        : [await registrationNamed(name)];
    for (const registration of registrations) yield* checkRegistration(registration, mode);
  }
  yield* checkPolicies(name);
  yield* checkClusters(name);
  if (name === undefined) yield* checkSignals();
}

async function doctor(name: string | undefined, options: OutputOptions & { mode?: string }): Promise<void> {
  const findings: Finding[] = [];
  for await (const one of examine(name, options.mode === undefined ? undefined : enumValue("Mode", options.mode))) {
    findings.push(one);
    if (!isStructured(options))
      new Columns().print([
        [stateCell(one.result), `${" ".repeat(7 - one.result.length)}${one.subject}: ${one.message}`],
      ]);
  }
  const healthy = findings.every(({ result }) => result !== "FAILED");
  if (isStructured(options)) await printStructured({ healthy, findings }, options);
  if (!healthy) process.exitCode = EXIT.no;
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .summary("check the service, and each cluster's connection and permissions")
    .description(
      "Check the service, its workers and receivers, and each cluster's connection and permissions. Exits 1 if any check fails.",
    )
    .argument("[registration]", "only this registration's clusters")
    .addOption(
      new Option("--mode <mode>", "try the permissions of this mode, before moving to it").choices(choicesOf("Mode")),
    )
    .addOption(outputOption())
    .addHelpText("after", examples("fleetmedic doctor", "fleetmedic doctor eu --mode enforce"))
    .action(doctor);
}
