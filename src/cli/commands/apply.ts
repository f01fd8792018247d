import { type Command, InvalidArgumentError } from "commander";
import { ANY_NUMBER } from "../../core/preview/allowance.ts";
import {
  allowCondemnedOption,
  type ChangeOptions,
  describeProblem,
  dryRunInput,
  mutate,
  withDryRun,
} from "../change.ts";
import { request } from "../client.ts";
import { CliError, EXIT } from "../exit.ts";
import { Apply, type ExpectedVersionInput, type PolicyPreviewInput, PreviewPolicies } from "../generated/operations.ts";
import { type ImportOptions, manifestInput, withImportOptions } from "../import-options.ts";
import { examples, outputOption } from "../options.ts";
import { present, printNote, printWarnings } from "../output.ts";
import { type Applied, type Preview, printAdvice, printApplied, printDiffs, printPreview } from "../views/edits.ts";

interface ApplyOptions extends ImportOptions, ChangeOptions {
  note?: string;
  expectVersion?: ExpectedVersionInput[];
  allowScopeChange?: boolean;
  preview: boolean;
}

function collectExpected(text: string, earlier: ExpectedVersionInput[] = []): ExpectedVersionInput[] {
  const [, isBudget, name, version] = /^(budget\/)?(.+)=v?(\d{1,9})$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as POLICY=VERSION or budget/NAME=VERSION.");
  return [...earlier, { ...(isBudget ? { budget: name } : { policy: name }), version: Number(version) }];
}

/** Null for files with errors, which the apply that follows reports. */
async function previewOf(input: PolicyPreviewInput): Promise<Preview | null> {
  return (await request(PreviewPolicies, { input })).policyPreview.preview;
}

function requireContent({ policies, budgets, warnings }: Applied): void {
  if (policies?.length || budgets?.length) return;
  printWarnings((warnings ?? []).map(describeProblem));
  throw new CliError("The files hold no policy and no budget.");
}

async function apply(options: ApplyOptions): Promise<void> {
  const input = await manifestInput(options);
  const preview = options.preview ? await previewOf(input) : null;
  const { note, expectVersion: expectedVersions, allowScopeChange } = options;
  const applied = await mutate(Apply, { ...input, note, expectedVersions, allowScopeChange, ...dryRunInput(options) });
  requireContent(applied);
  await present({ ...applied, preview }, options, () => {
    printApplied(applied, options);
    if (applied.policies?.some(({ outcome }) => outcome !== "UNCHANGED")) printPreview(preview);
  });
}

async function diff(options: ApplyOptions): Promise<void> {
  const input = await manifestInput(options);
  const applied = await mutate(Apply, { ...input, allowScopeChange: true, allowCondemned: ANY_NUMBER, dryRun: true });
  requireContent(applied);
  const differs = [...(applied.policies ?? []), ...(applied.budgets ?? [])].some(
    ({ outcome }) => outcome !== "UNCHANGED",
  );
  const preview = differs && options.preview ? await previewOf(input) : null;
  await present({ ...applied, preview }, options, () => {
    printWarnings((applied.warnings ?? []).map(describeProblem));
    if (!differs) return printNote("No differences.");
    printDiffs(applied);
    printPreview(preview);
    printAdvice(applied.advice);
  });
  if (differs) process.exitCode = EXIT.no;
}

const NO_PREVIEW = "do not work out which Machines it changes";

export function addApplyCommand(program: Command): void {
  const command = withImportOptions(program.command("apply"))
    .summary("store policies and budgets, active at once")
    .description(
      "Store HealthPolicies, RemediationBudgets and any check that convert reads. After an error nothing is stored.",
    )
    .option("--note <text>", "stored with each new version")
    .option(
      "--expect-version <name=version>",
      "refuse unless this is the latest version of a policy or of budget/NAME; may repeat",
      collectExpected,
    )
    .option("--allow-scope-change", "let an imported check replace a policy of its name that has another scope")
    .addOption(allowCondemnedOption())
    .option("--no-preview", NO_PREVIEW);
  withDryRun(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic apply -f policies.yaml --note "Give Nodes longer to join"',
        "fleetmedic apply -f cluster-template.yaml --set CLUSTER_NAME=one --dry-run",
      ),
    )
    .action(apply);
}

export function addDiffCommand(program: Command): void {
  withImportOptions(program.command("diff"))
    .summary("show what apply would change, in policies and on Machines")
    .description(
      "Compare files with what is stored, and show which Machines would change verdict or decision. Exits 1 if they differ.",
    )
    .option("--no-preview", NO_PREVIEW)
    .addOption(outputOption())
    .addHelpText("after", examples("fleetmedic diff -f policies.yaml"))
    .action(diff);
}
