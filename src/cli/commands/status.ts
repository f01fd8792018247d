import type { Command } from "commander";
import { attention } from "../resources/attention.ts";
import { OPEN_REMEDIATION_STATES } from "../../core/model/remediation.ts";
import { valueAt } from "../../manifests/tree.ts";
import { request } from "../client.ts";
import { age, tally } from "../format.ts";
import { GetFleet, type GetFleetQuery } from "../generated/operations.ts";
import { examples, outputOption, parsePast } from "../options.ts";
import { isStructured, type OutputOptions, printFacts, printNote, printSection, printStructured } from "../output.ts";
import { type Listing, whole } from "../paging.ts";
import { clusters, machines } from "../resources/fleet.ts";
import { incidents } from "../resources/incidents.ts";
import { budgets } from "../resources/policies.ts";
import { approvals, holds, remediations } from "../resources/repairs.ts";
import type { Filters, Resource, Row } from "../resources/resource.ts";
import { rollouts } from "../resources/rollouts.ts";
import { countsText, coverageText } from "../views/cluster.ts";

const ROWS = 10;

function printCounts({
  clusterCounts,
  counts,
  openRemediationCount,
  underRepairCount,
  brokenRegistrations,
  awaitingApprovalCount,
  oldestObservedAt,
}: GetFleetQuery["fleet"]): void {
  const { total, observing, approving, enforcing, outage, ...health } = clusterCounts;
  const held = openRemediationCount - underRepairCount - awaitingApprovalCount;
  const repairs = tally({
    "awaiting approval": awaitingApprovalCount,
    "held by a brake": held,
    "under way": underRepairCount,
  });
  printFacts([
    ["Clusters", total === 0 ? "none" : tally({ "in an outage": outage, ...health })],
    ["Modes", tally({ observe: observing, approve: approving, enforce: enforcing })],
    ["Machines", countsText(counts)],
    ["Coverage", coverageText(counts)],
    ["Repairs", `${openRemediationCount} open${repairs && `, ${repairs}`}`],
    ["Oldest data", age(oldestObservedAt)],
  ]);
  printSection(
    "Registrations whose clusters cannot be listed",
    brokenRegistrations.map(({ name, problem }) => [name, problem]),
  );
}

interface Section {
  /** Its field in JSON. */
  key: string;
  title: string;
  resource: Resource;
  filters: Filters;
  /** For what the API cannot filter by. */
  keep?: (value: unknown) => boolean;
  /** How many to look through with `keep`. */
  among?: number;
}

function sectionsFor(selector: string | undefined): Section[] {
  const since = parsePast("1h");
  return [
    { key: "attention", title: "Needs attention", resource: attention, filters: { selector } },
    { key: "incidents", title: "Incidents", resource: incidents, filters: { selector } },
    {
      key: "troubledClusters",
      title: "Clusters in an outage or out of sight",
      resource: clusters,
      filters: { selector, state: ["OUTAGE", "UNKNOWN"] },
    },
    {
      key: "troubledMachines",
      title: "Machines that need a look",
      resource: machines,
      filters: { clusterSelector: selector, state: ["UNHEALTHY", "SUSPECT"] },
    },
    {
      key: "uncheckedMachines",
      title: "Machines that are not ready, and that nothing checks",
      resource: machines,
      filters: { clusterSelector: selector, coverage: ["NONE"], ready: "false" },
    },
    { key: "approvals", title: "Awaiting approval", resource: approvals, filters: { selector } },
    {
      key: "trippedBudgets",
      title: "Tripped budgets",
      resource: budgets,
      filters: {},
      keep: (budget) => valueAt(budget, ["status", "tripped"]) === true,
    },
    { key: "holds", title: "Holds", resource: holds, filters: {} },
    {
      key: "openRollouts",
      title: "Rollouts under way",
      resource: rollouts,
      filters: { state: ["RUNNING", "AWAITING_PROMOTION", "PAUSED", "HALTED", "ROLLING_BACK"] },
    },
    {
      key: "recentRollbacks",
      title: "Rolled back in the last hour",
      resource: rollouts,
      filters: { state: ["ROLLED_BACK"] },
      keep: (rollout) => String(valueAt(rollout, ["endedAt"])) >= since,
      among: 100,
    },
    {
      key: "startedRemediations",
      title: "Repairs under way",
      resource: remediations,
      filters: { selector, state: OPEN_REMEDIATION_STATES.filter((state) => state !== "PROPOSED") },
    },
    {
      key: "recentRemediations",
      title: "Repairs of the last hour",
      resource: remediations,
      filters: { selector, state: ["closed"], since },
    },
  ];
}

async function readSection(section: Section, limit: number): Promise<Listing<Row>> {
  const { resource, filters, keep, among = Number.POSITIVE_INFINITY } = section;
  if (!keep) return resource.rows(filters, limit);
  return whole((await resource.rows(filters, among)).items.filter(({ value }) => keep(value)));
}

async function printSections(sections: readonly Section[]): Promise<void> {
  for (const section of sections) {
    const { title, resource } = section;
    const { items, truncated } = await readSection(section, ROWS);
    printSection(
      truncated ? `${title} (first ${ROWS}; see "fleetmedic get ${resource.names[0]}")` : title,
      items.map((row) => row.cells(false)),
      resource.headers(false),
    );
  }
}

/** Every page is read, because JSON output has no place for a note that rows were left out. */
async function valuesOf(sections: readonly Section[]): Promise<Record<string, unknown[]>> {
  const values: Record<string, unknown[]> = {};
  for (const section of sections) {
    values[section.key] = (await readSection(section, Number.POSITIVE_INFINITY)).items.map(({ value }) => value);
  }
  return values;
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
    counts.coverage.none > 0 &&
      'Some Machines have no check, and would not be repaired: see "fleetmedic get machines --coverage none".',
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
      const sections = sectionsFor(selector);
      if (isStructured(options)) return printStructured({ ...fleet, ...(await valuesOf(sections)) }, options);
      printCounts(fleet);
      await printSections(sections);
      const steps = nextSteps(fleet, selector !== undefined);
      for (const line of steps.length > 0 ? ["", ...steps] : []) printNote(line);
    });
}
