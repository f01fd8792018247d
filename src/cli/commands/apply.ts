import { type Command, InvalidArgumentError } from "commander";
import {
  allowCondemnedOption,
  type ChangeOptions,
  describeProblem,
  dryRunInput,
  mutate,
  withDryRun,
} from "../change.ts";
import { request } from "../client.ts";
import { CliError } from "../exit.ts";
import { Apply, type ExpectedVersionInput, type PolicyPreviewInput, PreviewPolicies } from "../generated/operations.ts";
import { confirmingHandBack, type HandBackOptions, yesOption } from "../hand-back.ts";
import { type ImportOptions, manifestInput, withImportOptions } from "../import-options.ts";
import { examples } from "../options.ts";
import { present, printWarnings } from "../output.ts";
import { pruneInput, type SourceOptions, sourceInput, withSourceOptions } from "../source-options.ts";
import { type Applied, judgesAnew, objectsIn, type Preview, printApplied, printPreview } from "../views/edits.ts";

interface ApplyOptions extends ImportOptions, SourceOptions, ChangeOptions, HandBackOptions {
  allowUncovered?: boolean;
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
export async function previewOf(input: PolicyPreviewInput): Promise<Preview | null> {
  return (await request(PreviewPolicies, { input })).policyPreview.preview;
}

export function requireContent(applied: Applied, { pruneAll }: SourceOptions): void {
  if (pruneAll || objectsIn(applied).length > 0) return;
  printWarnings((applied.warnings ?? []).map(describeProblem));
  throw new CliError("The files hold no policy and no budget, receiver or ClusterMode.");
}

async function apply(options: ApplyOptions): Promise<void> {
  const source = sourceInput(options);
  const input = await manifestInput(options);
  const preview = options.preview ? await previewOf({ ...input, ...pruneInput(options) }) : null;
  const { note, expectVersion: expectedVersions, allowScopeChange, allowUncovered } = options;
  const settings = { note, expectedVersions, allowScopeChange, allowUncovered };
  const applied = await confirmingHandBack(options, (confirmation) =>
    mutate(Apply, { ...input, ...source, ...settings, ...confirmation, ...dryRunInput(options) }),
  );
  requireContent(applied, options);
  await present({ ...applied, preview }, options, () => {
    printApplied(applied, options);
    if (judgesAnew(applied)) printPreview(preview);
  });
}

export const NO_PREVIEW = "do not work out which Machines it changes";

export function addApplyCommand(program: Command): void {
  const command = withSourceOptions(withImportOptions(program.command("apply")))
    .summary("store policies, budgets, receivers and modes")
    .description(
      "Store HealthPolicies, RemediationBudgets, Receivers, ClusterModes and any check that convert reads. " +
        "A policy with spec.rollout goes out in waves, and the rest at once. After an error nothing is stored.",
    )
    .option("--note <text>", "stored with each new version")
    .option(
      "--expect-version <name=version>",
      "refuse unless this is the latest version of a policy or of budget/NAME; may repeat",
      collectExpected,
    )
    .option("--allow-scope-change", "let an imported check replace a policy of its name that has another scope")
    .addOption(allowCondemnedOption())
    .addOption(yesOption())
    .option("--allow-uncovered", "let --prune leave Machines that nothing checks")
    .option("--no-preview", NO_PREVIEW);
  withDryRun(command)
    .addHelpText(
      "after",
      examples(
        'fleetmedic apply -f policies.yaml --note "Give Nodes longer to join"',
        "fleetmedic apply -R -f fleet --source fleet --prune",
        "fleetmedic apply -f cluster-template.yaml --set CLUSTER_NAME=one --dry-run",
      ),
    )
    .action(apply);
}
