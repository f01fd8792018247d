import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { KubeClient } from "../kube/client.ts";
import { isKubeError, messageOf } from "../kube/errors.ts";
import { inClusterConfig } from "../kube/in-cluster.ts";
import { inlineKubeconfig } from "../kube/inline-kubeconfig.ts";
import { type ClusterConfig, parseKubeconfig } from "../kube/kubeconfig.ts";
import { textOf } from "../manifests/source.ts";
import { RENEW_EVERY_MS } from "../providers/guard/leases.ts";
import { Watchdog, type WatchdogPass } from "../providers/guard/watchdog.ts";
import { standbyKinds } from "../providers/guard/watchdog-manifests.ts";
import { CliError, EXIT } from "./exit.ts";
import { readSource } from "./files.ts";
import { plural } from "./format.ts";
import { printErrors, printLines } from "./output.ts";

/** A living service renews twice in this time. */
const CONFIRM_ONCE_MS = 2 * RENEW_EVERY_MS + 1000;
/** After an outage of the management cluster, Fleetmedic needs a while to notice that it is back. */
const LONGEST_CONFIRMATION_MS = 60_000;
const ATTEMPTS_ONCE = 3;

export interface WatchdogRun {
  kubeconfig?: string;
  context?: string;
  /** In seconds. */
  after: number;
  once?: boolean;
}

export async function runWatchdog(options: WatchdogRun): Promise<void> {
  const load = await configLoader(options);
  const client = new KubeClient(load);
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const afterMs = options.after * 1000;
  const confirmMs = options.once ? CONFIRM_ONCE_MS : Math.min(afterMs, LONGEST_CONFIRMATION_MS);
  const watchdog = new Watchdog({ client, kinds: standbyKinds(), afterMs, confirmMs, signal: stopping.signal });
  try {
    if (options.once) return await lookOnce(watchdog);
    process.once("SIGTERM", stop).once("SIGINT", stop);
    await keepWatch(watchdog, options.after, stopping.signal);
  } finally {
    process.off("SIGTERM", stop).off("SIGINT", stop);
    client.close();
  }
}

/** A file is read again whenever its credentials are refused, since they may have been rotated. */
async function configLoader({ kubeconfig, context }: WatchdogRun): Promise<() => Promise<ClusterConfig>> {
  const allowed = process.env.FLEETMEDIC_ALLOWED_COMMANDS?.split(",").flatMap((entry) => entry.trim() || []) ?? [];
  const load = async (): Promise<ClusterConfig> => {
    if (kubeconfig === undefined) return inClusterConfig();
    const text = textOf(await readSource(kubeconfig));
    return parseKubeconfig(await inlineKubeconfig(text, dirname(kubeconfig), context), allowed);
  };
  const first = await load().catch((error: unknown) => {
    if (!isKubeError(error)) throw error;
    throw new CliError(kubeconfig ? `${kubeconfig}: ${error.message}` : `Give --kubeconfig FILE: ${error.message}.`);
  });
  return kubeconfig === "-" ? (): Promise<ClusterConfig> => Promise.resolve(first) : load;
}

function unusable(error: unknown): string {
  return `The management cluster cannot be watched: ${messageOf(error)}.`;
}

async function lookOnce(watchdog: Watchdog): Promise<void> {
  const look = (): Promise<WatchdogPass> =>
    watchdog.pass().catch((error: unknown) => {
      throw new CliError(unusable(error), EXIT.unreachable);
    });
  let pass = await look();
  if (pass.leases.some(({ state }) => state === "waiting")) {
    await sleep(CONFIRM_ONCE_MS + 50);
    pass = await look();
  }
  printLines(pass.leases.length === 0 ? ["No check has a pause of Fleetmedic's."] : leaseLines(pass));
  printLines(liftedLines(pass));
  // A check's own controller may have changed it between the listing and the write.
  for (let attempt = 1; pass.problems.length > 0 && attempt < ATTEMPTS_ONCE; attempt++) {
    pass = await look();
    printLines(liftedLines(pass));
  }
  if (pass.problems.length > 0) throw new CliError(pass.problems.join("\n"), EXIT.no);
}

async function keepWatch(watchdog: Watchdog, afterSeconds: number, stopping: AbortSignal): Promise<void> {
  const everyMs = Math.min((afterSeconds * 1000) / 10, 10_000);
  const stamped = (lines: string[]): string[] => lines.map((line) => `${new Date().toISOString()} ${line}`);
  let [told, troubles]: [string[], string[]] = [[], []];
  while (!stopping.aborted) {
    const pass = await watchdog.pass().catch((error: unknown) => unusable(error));
    if (stopping.aborted) return;
    const problems = typeof pass === "string" ? [pass] : pass.problems;
    const watching = `Watching. Pauses are lifted after ${afterSeconds} s of silence.`;
    const lines = typeof pass === "string" ? [] : [watching, ...leaseLines(pass)];
    printLines(stamped(lines.filter((line) => !told.includes(line))));
    if (typeof pass !== "string") printLines(stamped(liftedLines(pass)));
    printErrors(stamped(problems.filter((problem) => !troubles.includes(problem))));
    [told, troubles] = [lines, problems];
    await sleep(everyMs, null, { signal: stopping }).catch(() => {});
  }
}

const LEASE_WORDS = { renewed: "is not overdue", waiting: "looks overdue", silent: "is silent" };

function leaseLines({ leases }: WatchdogPass): string[] {
  return leases.map(
    ({ name, checks, state }) => `Lease ${name}, for ${plural(checks, "check")}, ${LEASE_WORDS[state]}.`,
  );
}

function liftedLines({ lifted }: WatchdogPass): string[] {
  return lifted.toSorted().map((name) => `Lifted the pause on ${name}.`);
}
