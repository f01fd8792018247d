import { type Command, Option } from "commander";
import { MACHINE_STATES } from "../../core/model/verdict.ts";
import { DEFAULT_MAPPING } from "../../core/signals/subject.ts";
import type { CheckResult, MachineResult } from "../evaluation.ts";
import { readSource, readSources } from "../files.ts";
import { plural, stateCell } from "../format.ts";
import { examples, fileOption, recursiveOption, outputOption, parseMoment } from "../options.ts";
import { type Cell, present, printLines, printTable, printWarnings } from "../output.ts";

interface EvaluateOptions {
  filename: string[];
  recursive?: boolean;
  now?: string;
  alerts?: string;
  clusterLabel: string;
  nodeLabel: string;
  output?: string;
}

function nextFor({ state, deadlineAt, remediate }: MachineResult, result: CheckResult): string | null {
  if (remediate) return "would be handed over";
  if (deadlineAt !== null) return `fires after ${deadlineAt}`;
  if (state !== "UNHEALTHY") return null;
  if (result.paused) return "held: paused";
  return result.remediationAllowed ? "not handed over" : "held: triggerIf";
}

function headingOf(result: CheckResult): string {
  const { kind, policy, namespace, cluster, currentHealthy, expectedMachines, remediationsAllowed } = result;
  const limit = result.remediationAllowed
    ? `triggerIf has room for ${remediationsAllowed} more`
    : "triggerIf forbids repairs";
  const place = namespace ? `${namespace}/${cluster}` : cluster;
  return `${kind} ${policy} on ${place}: ${currentHealthy} of ${expectedMachines} healthy; ${result.paused ? "paused" : limit}`;
}

function printResult(result: CheckResult): void {
  const troubled = result.machines
    .filter(({ state }) => state !== "HEALTHY")
    .sort((a, b) => MACHINE_STATES.indexOf(a.state) - MACHINE_STATES.indexOf(b.state));
  printLines([headingOf(result)]);
  if (troubled.length === 0) return;
  const rows = troubled.map((each): Cell[] => [
    each.name,
    stateCell(each.state),
    each.reason,
    nextFor(each, result),
    each.message,
  ]);
  const healthy = result.machines.length - troubled.length;
  if (healthy > 0) rows.push([`(${plural(healthy, "other")})`, stateCell("HEALTHY")]);
  printTable(["MACHINE", "STATE", "REASON", "NEXT", "EVIDENCE"], rows);
  printLines([""]);
}

export function addEvaluateCommand(program: Command): void {
  program
    .command("evaluate")
    .summary("judge kubectl output with the checks and policies in it")
    .description(
      "Judge the Machines and Nodes in `kubectl get -o yaml` or `-o json` output with the MachineHealthChecks and " +
        "HealthPolicies in the same input. Needs no service. Brakes that need a history do not apply.",
    )
    .addOption(fileOption())
    .addOption(recursiveOption())
    .addOption(new Option("--now <time>", "the moment to judge at (default: the present)").argParser(parseMoment))
    .option("--alerts <file>", "alerts for unhealthyAlerts, from `amtool alert query -o json` or a webhook's body")
    .option("--cluster-label <name>", "the label that names an alert's cluster", DEFAULT_MAPPING.clusterLabel)
    .option("--node-label <name>", "the label that names an alert's Node", DEFAULT_MAPPING.nodeLabel)
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples(
        "kubectl get clusters,machines,machinehealthchecks -A -o yaml > management.yaml",
        "kubectl --kubeconfig workload.kubeconfig get nodes -o yaml > nodes.yaml",
        "fleetmedic evaluate -f management.yaml -f nodes.yaml -f policy.yaml",
      ),
    )
    .action(async (options: EvaluateOptions) => {
      const { evaluateSources } = await import("../evaluation.ts");
      const now = options.now === undefined ? Date.now() : Date.parse(options.now);
      const alerts =
        options.alerts === undefined ? undefined : { source: await readSource(options.alerts), mapping: options };
      const report = evaluateSources(await readSources(options.filename, options), now, alerts);
      await present(report, options, () => {
        printWarnings(report.warnings);
        const untroubled = (result: CheckResult): number =>
          Number(result.machines.every(({ state }) => state === "HEALTHY"));
        for (const result of report.results.toSorted((a, b) => untroubled(a) - untroubled(b))) printResult(result);
      });
    });
}
