import type { Command } from "commander";
import { CLOSED_REMEDIATION_STATES, OPEN_REMEDIATION_STATES } from "../../core/model/remediation.ts";
import { valueAt } from "../../manifests/tree.ts";
import { request } from "../client.ts";
import { age, tally } from "../format.ts";
import { GetFleet, type GetFleetQuery } from "../generated/operations.ts";
import { examples, outputOption, parsePast } from "../options.ts";
import { type OutputOptions, present, printFacts, printNote, printSection } from "../output.ts";
import { clusters, machines } from "../resources/fleet.ts";
import { budgets } from "../resources/policies.ts";
import { approvals, holds, remediations } from "../resources/repairs.ts";
import type { Filters, Resource, Row } from "../resources/resource.ts";
import { rollouts } from "../resources/rollouts.ts";
import { countsText } from "../views/cluster.ts";

const ROWS = 10;

function printCounts({
  clusterCounts,
  counts,
  openRemediationCount,
  awaitingApprovalCount,
  oldestObservedAt,
}: GetFleetQuery["fleet"]): void {
  const { total, observing, approving, enforcing, outage, ...health } = clusterCounts;
  printFacts([
    ["Clusters", total === 0 ? "none" : tally({ "in an outage": outage, ...health })],
    ["Modes", tally({ observe: observing, approve: approving, enforce: enforcing })],
    ["Machines", countsText(counts)],
    [
      "Repairs",
      `${openRemediationCount} open${awaitingApprovalCount > 0 ? `, ${awaitingApprovalCount} awaiting approval` : ""}`,
    ],
    ["Oldest data", age(oldestObservedAt)],
  ]);
}

async function printProblems(selector: string | undefined): Promise<void> {
  const underWay = OPEN_REMEDIATION_STATES.filter((state) => state !== "PROPOSED");
  const recent = { selector, state: [...CLOSED_REMEDIATION_STATES], since: parsePast("1h") };
  const sections: [title: string, Resource, Filters, keep?: (row: Row) => boolean][] = [
    ["Clusters in an outage or out of sight", clusters, { selector, state: ["OUTAGE", "UNKNOWN"] }],
    ["Machines that need a look", machines, { clusterSelector: selector, state: ["UNHEALTHY", "SUSPECT"] }],
    ["Awaiting approval", approvals, { selector }],
    ["Tripped budgets", budgets, {}, ({ value }) => valueAt(value, ["status", "tripped"]) === true],
    ["Holds", holds, {}],
    ["Rollouts under way", rollouts, { state: ["RUNNING", "AWAITING_PROMOTION", "PAUSED", "HALTED"] }],
    ["Repairs under way", remediations, { selector, state: underWay }],
    ["Repairs of the last hour", remediations, recent],
  ];
  for (const [title, resource, filters, keep] of sections) {
    const { items, truncated } = await resource.rows(filters, keep ? Number.POSITIVE_INFINITY : ROWS);
    const rows = items.filter((row) => keep?.(row) ?? true).map((row) => row.cells(false));
    printSection(
      truncated ? `${title} (first ${ROWS}; see "fleetmedic get ${resource.names[0]}")` : title,
      rows,
      resource.headers(false),
    );
  }
}

function nextSteps(
  { clusterCounts, counts, awaitingApprovalCount }: GetFleetQuery["fleet"],
  narrowed: boolean,
): string[] {
  return [
    clusterCounts.total === 0 &&
      !narrowed &&
      'No cluster is followed yet: see "fleetmedic get registrations" and "fleetmedic register".',
    counts.unhealthy + counts.suspect > 0 &&
      '"fleetmedic explain MACHINE" gives the evidence, and what ends each hold.',
    awaitingApprovalCount > 0 && 'Answer with "fleetmedic approve MACHINE" or "fleetmedic reject MACHINE".',
    counts.unchecked > 0 && 'No check covers the unchecked Machines: see "fleetmedic get advice".',
  ].filter((step) => step !== false);
}

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("sum up the fleet: what is broken, what is being done, and what holds it back")
    .option("-l, --selector <selector>", "only clusters with these labels")
    .addOption(outputOption())
    .addHelpText("after", examples("fleetmedic status", "fleetmedic status -l env=prod"))
    .action(async (options: OutputOptions & { selector?: string }) => {
      const { selector } = options;
      const { fleet } = await request(GetFleet, { filter: { selector } });
      await present(fleet, options, async () => {
        printCounts(fleet);
        await printProblems(selector);
        const steps = nextSteps(fleet, selector !== undefined);
        for (const line of steps.length > 0 ? ["", ...steps] : []) printNote(line);
      });
    });
}
