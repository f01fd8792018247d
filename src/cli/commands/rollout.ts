import { type Command, Option } from "commander";
import {
  allowCondemnedOption,
  type ChangeOptions,
  changeInput,
  describeProblem,
  dryRunInput,
  expectVersionOption,
  mutate,
  reportChange,
  type VersionedOptions,
  withChangeOptions,
  withDryRun,
} from "../change.ts";
import { request } from "../client.ts";
import { CliError, EXIT, found } from "../exit.ts";
import {
  AbortRollout,
  FindRollout,
  PauseRollout,
  PromoteRollout,
  ResumeRollout,
  RolloutClusters,
  type RolloutFragment,
  type RolloutWaveInput,
  StartRollout,
} from "../generated/operations.ts";
import { type ImportOptions, manifestInput, withImportOptions } from "../import-options.ts";
import { latestRollout } from "../lookups.ts";
import { collect, collectWords, examples, outputOption, parseCount, parseSeconds } from "../options.ts";
import { isStructured, type OutputOptions, present, printNote, printWarnings } from "../output.ts";
import { readPages } from "../paging.ts";
import { pollUntil } from "../polling.ts";
import { ProgressBar } from "../progress.ts";
import { printAdvice } from "../views/edits.ts";
import { printRollout, printRolloutClusters, printRolloutPlan } from "../views/rollout.ts";

interface WaitOptions extends OutputOptions {
  wait?: boolean;
  timeout?: number;
}

interface StartOptions extends ImportOptions, VersionedOptions, WaitOptions {
  waves?: string[];
  wave?: string[];
  soak?: number;
  shadow?: number;
  manualGates?: boolean;
  maxNewlyUnhealthy?: string;
  maxLosingRepairs?: string;
  maxRepairs?: number;
  unreachableTimeout?: number;
  unreachableTolerance?: string;
  rollback: boolean;
  note?: string;
  allowScopeChange?: boolean;
}

const STOPPED = ["ROLLED_BACK", "HALTED"];

/** A count, a share or a cluster selector, and then `;soak=5m` or `;gate` for that wave alone. */
function waveOf(text: string): RolloutWaveInput {
  const [head = "", ...settings] = text.split(";").map((part) => part.trim());
  // A word alone would be a valid selector, but is more likely a slip.
  if (!/^-?[\d.]+%?$|[=(!]/.test(head))
    throw new CliError(
      `Cannot read the wave "${text}". Write a count, a share such as 50%, or a selector such as env=dev.`,
    );
  const wave: RolloutWaveInput = /[=(!]/.test(head) ? { clusterSelector: head } : { size: head };
  for (const setting of settings) {
    if (setting === "gate") wave.manualGate = true;
    else if (setting.startsWith("soak=")) wave.soakSeconds = parseSeconds(setting.slice("soak=".length));
    else throw new CliError(`Cannot read "${setting}" in the wave "${text}". Write soak=DURATION or gate.`);
  }
  return wave;
}

async function follow({ id }: RolloutFragment, timeoutSeconds: number | undefined): Promise<RolloutFragment> {
  const bar = new ProgressBar();
  try {
    return await pollUntil({
      async read() {
        const rollout = found((await request(FindRollout, { id })).rollout, "such rollout");
        bar.show(rollout.progress, rollout.message);
        return rollout;
      },
      isDone: ({ state }) => state === "COMPLETED" || STOPPED.includes(state),
      timeoutSeconds,
      describe: ({ message }) => `The rollout goes on: ${message}`,
    });
  } finally {
    bar.end();
  }
}

async function report(started: RolloutFragment, options: WaitOptions, more: object = {}): Promise<void> {
  const rollout = options.wait ? await follow(started, options.timeout) : started;
  const { id } = rollout;
  const troubled = options.output === undefined ? true : null;
  const { items: clusters } = await readPages(
    async (at) => found((await request(RolloutClusters, { id, troubled, ...at })).rollout, "such rollout").clusters,
  );
  await present({ ...rollout, clusters, ...more }, options, () => {
    printRollout(rollout);
    printRolloutClusters(troubled ? "Clusters with problems" : "Clusters", rollout, clusters);
  });
  if (STOPPED.includes(rollout.state)) process.exitCode = EXIT.no;
}

async function start(options: StartOptions): Promise<void> {
  const { manualGates, maxNewlyUnhealthy, maxRepairs, unreachableTolerance, note, allowScopeChange } = options;
  const result = await mutate(StartRollout, {
    waves: (options.waves ?? options.wave)?.map(waveOf),
    ...(await manifestInput(options)),
    soakSeconds: options.soak,
    shadowSeconds: options.shadow,
    unreachableSeconds: options.unreachableTimeout,
    autoRollback: options.rollback,
    expectedVersion: options.expectVersion,
    manualGates,
    maxNewlyUnhealthy,
    maxLosingRepairs: options.maxLosingRepairs,
    maxRepairs,
    unreachableTolerance,
    note,
    allowScopeChange,
    ...dryRunInput(options),
  });
  printWarnings((result.warnings ?? []).map(describeProblem));
  const rollout = found(result.rollout, "rollout");
  const { advice } = result;
  // Before any wait: it may tell of a mistake that is worth an abort.
  if (!isStructured(options)) printAdvice(advice);
  if (options.dryRun) {
    await present({ ...rollout, advice }, options, () => printRolloutPlan(rollout));
    printNote("Nothing was started (dry run).");
    return;
  }
  await report(rollout, options, { advice });
  if (!options.wait && !isStructured(options))
    printNote(`Follow it with "fleetmedic rollout status ${rollout.policyName} --wait".`);
}

function withWaitOptions(command: Command): Command {
  return command
    .option("-w, --wait", "show progress until it is completed (exit 0), or rolled back or halted (exit 1)")
    .addOption(
      new Option("--timeout <duration>", "stop waiting after this long; the rollout goes on")
        .argParser(parseSeconds)
        .implies({ wait: true }),
    );
}

function addStart(rollout: Command): void {
  const command = withImportOptions(
    rollout.command("start").description("store policies as versions, and roll them out together in waves"),
  )
    .option(
      "--waves <waves>",
      "cumulative counts or shares, or one-label selectors (default: 1,50%,100%)",
      collectWords,
    )
    .addOption(
      new Option("--wave <wave>", "one wave, such as 'env=dev,tier=web;soak=1h;gate'; may repeat")
        .argParser(collect)
        .conflicts("waves"),
    )
    .option(
      "--soak <duration>",
      "how long each wave judges with it before the next starts (default: 10m)",
      parseSeconds,
    )
    .option("--shadow <duration>", "how long each wave first runs it in shadow (default: one judgement)", parseSeconds)
    .option("--manual-gates", "wait for promote after every wave but the last")
    .option(
      "--max-newly-unhealthy <count>",
      "the Machines of a wave that it may newly condemn: a count or share (default: 0)",
    )
    .option(
      "--max-losing-repairs <count>",
      "the Machines of a wave that may lose repairs, as to a tie: a count or share (default: 0)",
    )
    .option("--max-repairs <count>", "the repairs that it may start in a wave", parseCount)
    .option("--unreachable-timeout <duration>", "how long a cluster may stay unreachable (default: 5m)", parseSeconds)
    .option(
      "--unreachable-tolerance <count>",
      "the clusters of a later wave that may miss that: a count or share (default: 10%)",
    )
    .option("--no-rollback", "on a halt, stay as it is and wait for a person")
    .option("--note <text>", "stored with the version")
    .addOption(expectVersionOption("the policy's latest version"))
    .option("--allow-scope-change", "let an imported check replace a policy of its name that has another scope");
  withDryRun(withWaitOptions(command)).action(start);
}

type RolloutControlOptions = ChangeOptions & Pick<StartOptions, "maxNewlyUnhealthy" | "maxLosingRepairs">;

function addRolloutControls(rollout: Command): void {
  function add(name: string, description: string, operation: typeof ResumeRollout): Command {
    return withChangeOptions(rollout.command(name).description(description))
      .argument("<policy>", "the policy")
      .action(async (policy: string, options: RolloutControlOptions) => {
        const { id } = await latestRollout(policy);
        const { maxNewlyUnhealthy, maxLosingRepairs } = options;
        const input = { id, maxNewlyUnhealthy, maxLosingRepairs, ...changeInput(options) };
        const steered = found((await mutate(operation, input)).rollout, "rollout");
        await reportChange(steered, `rollout/${policy} ${steered.state}: ${steered.message}`, options);
      });
  }
  add("pause", "stop a rollout from moving on; its guards stay on", PauseRollout);
  add("resume", "go on with a paused or halted rollout", ResumeRollout)
    .option("--max-newly-unhealthy <count>", "a new allowance")
    .option("--max-losing-repairs <count>", "a new allowance");
  add("promote", "open a manual gate, or cut the present soak short", PromoteRollout);
  add("abort", "end a rollout, and put every cluster back", AbortRollout).addOption(allowCondemnedOption());
}

export function addRolloutCommand(program: Command): void {
  const rollout = program
    .command("rollout")
    .description("roll a policy out in waves, each tested in shadow first")
    .addHelpText(
      "after",
      examples(
        "fleetmedic rollout start -f workers.yaml --waves 1,50%,100% --soak 10m --max-newly-unhealthy 2 --wait",
        "fleetmedic rollout start -f workers.yaml --wave 'env=dev;gate' --wave 100%",
        "fleetmedic rollout status workers -o wide",
      ),
    );
  addStart(rollout);
  withWaitOptions(
    rollout.command("status").description("show a policy's latest rollout; exits 1 if it was rolled back or halted"),
  )
    .argument("<policy>", "the policy")
    .addOption(outputOption(["wide", "json", "yaml"]))
    .action(async (policy: string, options: WaitOptions) => report(await latestRollout(policy), options));
  addRolloutControls(rollout);
}
