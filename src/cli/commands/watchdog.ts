import { type Command, InvalidArgumentError, Option } from "commander";
import { packageVersion } from "../../config/package-files.ts";
import { examples, parseSeconds } from "../options.ts";
import { printNote, printYaml } from "../output.ts";
import type { WatchdogRun } from "../watchdog.ts";
import { kubernetesName } from "./rbac.ts";

/** Four renewals of the Lease. */
const SHORTEST_SECONDS = 10;
const LONGEST_SECONDS = 86_400;

interface WatchdogOptions extends WatchdogRun {
  print?: boolean;
  namespace: string;
  image?: string;
}

function parseAfter(text: string): number {
  const seconds = parseSeconds(text);
  if (seconds >= SHORTEST_SECONDS && seconds <= LONGEST_SECONDS) return seconds;
  throw new InvalidArgumentError("Write a duration from 10s to 1d.");
}

async function printManifests({ namespace, image, after }: WatchdogOptions): Promise<void> {
  const { watchdogManifests } = await import("../../providers/guard/watchdog-manifests.ts");
  const shown = image ?? `fleetmedic:${packageVersion()}`;
  await printYaml(...watchdogManifests({ namespace, image: shown, afterSeconds: after }));
  if (image === undefined)
    printNote(`The Deployment runs ${shown}. Give --image if your cluster pulls it from elsewhere.`);
}

export function addWatchdogCommand(program: Command): void {
  program
    .command("watchdog")
    .summary("lift guard's pauses in a management cluster when Fleetmedic falls silent")
    .description(
      "Run in or beside a management cluster. Once Fleetmedic has not renewed its Lease there for a while, lift the " +
        "pauses that guard placed, so that the clusters' own checks repair again. Others' pauses stay.",
    )
    .option("--kubeconfig <file>", "of the management cluster (default: the Pod's service account)")
    .option("--context <name>", "the context to use (default: the current one)")
    .addOption(new Option("--after <duration>", "how long a silence may last").argParser(parseAfter).default(300, "5m"))
    .option("--once", "look once, lift what is due and exit; 1 if something could not be lifted")
    .addOption(
      new Option("--print", "print the manifests that run it in the cluster, with least rights").conflicts("once"),
    )
    .option("-n, --namespace <name>", "with --print: where it runs", kubernetesName, "fleetmedic-watchdog")
    .option("--image <image>", "with --print: Fleetmedic's image")
    .addHelpText(
      "after",
      examples(
        "fleetmedic watchdog --print --image registry.example.com/fleetmedic | kubectl apply -f -",
        "fleetmedic watchdog --kubeconfig management.yaml",
        "fleetmedic watchdog --kubeconfig management.yaml --once --after 20s",
      ),
    )
    .action(async (options: WatchdogOptions) => {
      if (options.print) return printManifests(options);
      await (await import("../watchdog.ts")).runWatchdog(options);
    });
}
