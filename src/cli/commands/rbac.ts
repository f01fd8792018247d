import { type Command, InvalidArgumentError, Option } from "commander";
import type { Needs, Permission, TemplateKind } from "../../providers/needs.ts";
import type { Provider } from "../../providers/provider.ts";
import type { RoleOptions } from "../../providers/roles.ts";
import { CliError } from "../exit.ts";
import { examples, outputOption } from "../options.ts";
import { printJson, printNote, printYaml } from "../output.ts";
import { choicesOf, enumValue } from "../words.ts";

type Side = Permission["side"];

interface RbacOptions {
  provider: string;
  mode: string;
  method: string;
  side?: Side;
  namespace?: string;
  singleCluster?: boolean;
  nativeDelivery?: boolean;
  guard?: boolean;
  drain: boolean;
  template?: TemplateKind[];
  name: string;
  serviceAccount?: NonNullable<RoleOptions["serviceAccount"]>;
  output?: "json" | "yaml";
}

export function addRbacCommand(program: Command): void {
  const choice = (flags: string, text: string, choices: string[], preset: string): Option =>
    new Option(flags, text).choices(choices).default(preset);
  program
    .command("rbac")
    .description("print the least permissions that a provider needs in a mode")
    .addOption(choice("--provider <name>", "the kind of cluster", choicesOf("Provider"), "cluster-api"))
    .addOption(choice("--mode <mode>", "the mode that it will be registered in", choicesOf("Mode"), "observe"))
    .addOption(choice("--method <method>", "how it will be read", choicesOf("ObservationMethod"), "watch"))
    .addOption(
      new Option("--side <side>", "only for the cluster with the Machines, or with the Nodes").choices([
        "machines",
        "nodes",
      ]),
    )
    .option("-n, --namespace <name>", "confine the rights on Machines to one namespace", kubernetesName)
    .option("--single-cluster", "a Cluster API cluster with its own kubeconfig, so that no Secret is read")
    .option("--guard", "allow guard: pausing the clusters' own checks, and keeping a Lease")
    .option("--native-delivery", "allow policies with delivery: Native")
    .option("--no-drain", "leave out what the Drain step needs: listing and evicting Pods")
    .option("--template <Kind.group>", "allow Template steps with this kind of template; may repeat", collectTemplate)
    .option("--name <name>", "the start of each role's name", kubernetesName, "fleetmedic")
    .option("--service-account <namespace/name>", "also bind the role to this account", serviceAccount)
    .addOption(outputOption())
    .addHelpText(
      "after",
      examples(
        "fleetmedic rbac --mode enforce --guard --service-account fleetmedic/fleetmedic | kubectl apply -f -",
        "fleetmedic rbac --provider gardener --mode enforce --side machines -n shoot--shop--prod",
        "fleetmedic rbac --provider openshift --mode enforce -n openshift-machine-api",
        "fleetmedic rbac --provider nodes-only --mode enforce --template FenceAgentsRemediationTemplate.fence-agents-remediation.medik8s.io",
      ),
    )
    .action(printRoles);
}

async function printRoles(options: RbacOptions): Promise<void> {
  const provider = enumValue("Provider", options.provider);
  const { PROVIDERS } = await import("../../providers/providers.ts");
  const needs = { ...needsOf(options, PROVIDERS[provider]), provider };
  const sides = sidesOf(options, PROVIDERS[provider], needs);
  const { permissionsFor } = await import("../../providers/permissions.ts");
  const { roleManifests } = await import("../../providers/roles.ts");
  const { name, namespace = null, serviceAccount = null } = options;
  const items = sides.flatMap((side) =>
    roleManifests(permissionsFor(needs), side, { name, namespace, serviceAccount }),
  );
  if (options.output === "json") printJson({ apiVersion: "v1", kind: "List", items });
  else await printYaml(...items);
  if (sides.length > 1 && PROVIDERS[provider].ownNamespace === null) {
    printNote(
      `${name}-machines is for the cluster that has the Machines, and ${name}-nodes for the one with the Nodes.`,
    );
  }
}

function needsOf(options: RbacOptions, { discoversClusters, toDeliverNatively, guard }: Provider): Needs {
  const { singleCluster = false, nativeDelivery = false, template: templates = [] } = options;
  if ((singleCluster && !discoversClusters) || (nativeDelivery && !toDeliverNatively)) {
    throw new CliError(
      `${singleCluster ? "--single-cluster" : "--native-delivery"} is only for --provider cluster-api.`,
    );
  }
  if (options.guard && guard.kind === "none") throw new CliError(`--guard is not for this provider. ${guard.reason}`);
  if (options.mode === "observe" && (options.guard || nativeDelivery || templates.length > 0)) {
    throw new CliError("Nothing is written in observe mode. Add --mode approve or --mode enforce.");
  }
  return {
    management: discoversClusters && !singleCluster,
    mode: enumValue("Mode", options.mode),
    method: enumValue("ObservationMethod", options.method),
    nativeDelivery,
    guard: options.guard,
    drain: options.drain,
    templates,
  };
}

function sidesOf({ side, namespace, serviceAccount }: RbacOptions, provider: Provider, { management }: Needs): Side[] {
  if (!provider.hasMachines) {
    if (side === "machines" || namespace)
      throw new CliError("A nodes-only cluster has no Machines, and Nodes have no namespace.");
    return ["nodes"];
  }
  if (side) return [side];
  // A management cluster's Nodes are read with the credentials in its Secrets.
  if (management) return ["machines"];
  if (serviceAccount && provider.ownNamespace === null)
    throw new CliError("The two roles are for different clusters. Choose one with --side.");
  return ["machines", "nodes"];
}

export function kubernetesName(value: string): string {
  if (/^[a-z0-9]([-a-z0-9.]{0,200}[a-z0-9])?$/.test(value)) return value;
  throw new InvalidArgumentError("Use lower-case letters, digits, dots and hyphens.");
}

function serviceAccount(value: string): RbacOptions["serviceAccount"] {
  const [namespace, name, ...rest] = value.split("/");
  if (!namespace || !name || rest.length > 0) throw new InvalidArgumentError("Write it as NAMESPACE/NAME.");
  return { namespace: kubernetesName(namespace), name: kubernetesName(name) };
}

function collectTemplate(value: string, earlier: TemplateKind[] = []): TemplateKind[] {
  const [, kind, group] = /^([A-Za-z][A-Za-z0-9]*)Template\.([a-z0-9][-a-z0-9.]*)$/.exec(value) ?? [];
  if (!kind || !group) {
    throw new InvalidArgumentError(
      "Write it as KIND.GROUP, such as Metal3RemediationTemplate.infrastructure.cluster.x-k8s.io.",
    );
  }
  return [...earlier, { group, requests: pluralOf(kind), templates: pluralOf(`${kind}Template`) }];
}

/** As controller-gen forms it. With no cluster to ask, an irregular plural has to be mended by hand. */
function pluralOf(kind: string): string {
  const word = kind.toLowerCase();
  if (/(s|x|ch|sh)$/.test(word)) return `${word}es`;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : `${word}s`;
}
