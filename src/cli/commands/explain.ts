import type { Command } from "commander";
import { request } from "../client.ts";
import { found } from "../exit.ts";
import { DescribeCluster, ExplainMachine, FindRemediation } from "../generated/operations.ts";
import { describeMachineName, isClusterName, machineByDefault, remediationIdOf } from "../lookups.ts";
import { clusterOption, examples, outputOption } from "../options.ts";
import { type OutputOptions, present } from "../output.ts";
import { printCluster } from "../views/cluster.ts";
import { printExplanation } from "../views/machine.ts";
import { printRemediation } from "../views/remediation.ts";

interface ExplainOptions extends OutputOptions {
  cluster?: string;
}

const EXPLAINERS = {
  async machine(name: string, options: ExplainOptions): Promise<void> {
    const { cluster } = options;
    const { machine: answer } = await request(ExplainMachine, { name, cluster });
    const hint = !answer && (await isClusterName(name)) ? `. For the cluster, write cluster/${name}` : "";
    const machine = found(answer, describeMachineName(name, cluster) + hint);
    await present(machine, options, () => printExplanation(machine, options.output === "wide"));
  },
  async cluster(name: string, options: ExplainOptions): Promise<void> {
    const cluster = found((await request(DescribeCluster, { name })).cluster, `cluster named ${name}`);
    await present(cluster, options, () => printCluster(cluster, options.output === "wide"));
  },
  async remediation(subject: string, options: ExplainOptions): Promise<void> {
    const id = await remediationIdOf(subject, options.cluster);
    const remediation = found((await request(FindRemediation, { id })).remediation, `repair with the id ${id}`);
    await present(remediation, options, () => printRemediation(remediation));
  },
};

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .alias("describe")
    .summary("say why a Machine has its verdict, and what happens next")
    .description(
      "Show a Machine's verdict with its evidence, every hold, the next deadline and the age of the data. " +
        "It works after the Machine is gone. With -o wide, also where each value of its checks comes from.",
    )
    .argument("<subject>", "a Machine's or Node's name, cluster/NAME, remediation/ID or remediation/MACHINE")
    .argument("[name]", "the name, where the subject is only a type")
    .addOption(clusterOption())
    .addOption(outputOption(["wide", "json", "yaml"]))
    .addHelpText(
      "after",
      examples(
        "fleetmedic explain one-md-0-x7k2p",
        "fleetmedic explain node-17 -c one -o wide",
        "fleetmedic explain cluster/one",
      ),
    )
    .action(async (subject: string, second: string | undefined, options: ExplainOptions) => {
      const { type, name } = machineByDefault(subject, second, ["cluster", "remediation"]);
      await EXPLAINERS[type](name, options);
    });
}
