import { namespaceName } from "../../manifests/schema/fields.ts";
import type { Probe, ProbeProblem, ProbeResult, Target } from "../contract.ts";
import type { Needs, Permission } from "../needs.ts";
import { isMedik8sGroup, permissionsFor } from "../permissions.ts";
import type { MachineApi } from "../provider.ts";
import { type ProviderName, PROVIDERS } from "../providers.ts";
import { servedGroups } from "../resource.ts";
import { checkAccess, type Findings, type AccessScope } from "./access.ts";
import { withFieldErrors, type Endpoint, problemsFrom, reach, UnusableError } from "./endpoint.ts";
import { listNodeNames } from "./lists.ts";
import { chooseForOneServer, chooseMachineApi, type Served } from "./machine-api.ts";
import { checkTemplates } from "./templates.ts";

type Intent = Pick<Needs, "mode" | "method" | "guard">;
type ProbeFindings = Findings & { provider: ProviderName; management: boolean };

export const probe: Probe = async (target, mode, settings, method = "WATCH", guard = false) => {
  const { cluster, machines } = target.access;
  const reached = await Promise.allSettled([
    reach(cluster, "kubeconfig", settings),
    ...(machines ? [reach(machines, "machinesKubeconfig", settings)] : []),
  ]);
  const endpoints = reached.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  const problems = [
    ...namespaceProblems(target),
    ...reached.flatMap((result) => (result.status === "rejected" ? problemsFrom(result.reason, "kubeconfig") : [])),
  ];
  try {
    const [own, other] = endpoints;
    if (!own || problems.length > 0) return { kind: "unusable", problems };
    const intent = { mode, method, guard };
    const outcome = await (other ? probePair(own, other, target, intent) : probeOne(own, target, intent));
    if (mode !== "OBSERVE" && outcome.problems.length === 0) {
      const provider = PROVIDERS[outcome.provider];
      const holder = provider.requestsSide === "machines" ? (other ?? own) : own;
      outcome.warnings.push(...(await checkTemplates(holder, provider, target)));
    }
    return resultOf(outcome, own.server, endpoints);
  } catch (error) {
    return { kind: "unusable", problems: problemsFrom(error, "kubeconfig") };
  } finally {
    for (const { client } of endpoints) client.close();
  }
};

function resultOf({ problems, warnings, ...kind }: ProbeFindings, server: string, endpoints: Endpoint[]): ProbeResult {
  if (problems.length > 0) return { kind: "unusable", problems };
  const all = [...endpoints.flatMap((endpoint) => endpoint.warnings), ...warnings];
  return { kind: "usable", ...kind, server, warnings: [...new Set(all)] };
}

function namespaceProblems({ namespace, access }: Target): ProbeProblem[] {
  const problem = (message: string): ProbeProblem[] => [{ code: "UNSUPPORTED", field: "namespace", message }];
  if (namespace === null) return access.machines ? problem("Name the namespace that has this cluster's Machines.") : [];
  return namespaceName.safeParse(namespace).success
    ? []
    : problem(`${JSON.stringify(namespace)} is not a valid name for a namespace.`);
}

async function probeOne(endpoint: Endpoint, target: Target, intent: Intent): Promise<ProbeFindings> {
  const { api, warnings } = await withFieldErrors(endpoint.field, chooseForOneServer(endpoint, target));
  const findings = await (api === null
    ? probeNodes(endpoint, target, intent)
    : PROVIDERS[api.provider].discoversClusters
      ? probeManagement(endpoint, api, target, intent)
      : probeMachinesAndNodes(endpoint, endpoint, api, target, intent));
  return { ...findings, warnings: [...warnings, ...findings.warnings] };
}

async function probeNodes(endpoint: Endpoint, { namespace }: Target, intent: Intent): Promise<ProbeFindings> {
  const kind = { provider: "NODES_ONLY", management: false } as const;
  const permissions = permissionsFor({ ...kind, ...intent, medik8s: await hasMedik8s(endpoint) });
  const findings = await check(nodeScope(endpoint), permissions, "nodes");
  if (namespace !== null) findings.warnings.push("The namespace has no effect, as this cluster has only Nodes.");
  return { ...kind, ...findings };
}

async function probeManagement(
  endpoint: Endpoint,
  api: Served,
  { namespace }: Target,
  intent: Intent,
): Promise<ProbeFindings> {
  const kind = { provider: api.provider, management: true };
  const secrets = await api.sampleSecrets(namespace);
  const scope = { endpoint, namespace, apiVersion: api.machines.apiVersion, secrets: secrets ?? [] };
  const findings = await check(scope, permissionsFor({ ...kind, ...intent }), "machines");
  if (secrets?.length === 0) {
    findings.warnings.push(`There are no Clusters yet${namespace === null ? "" : ` in the namespace ${namespace}`}.`);
  }
  return { ...kind, ...findings };
}

async function hasMedik8s({ client, field }: Endpoint): Promise<boolean> {
  return (await withFieldErrors(field, servedGroups(client))).some(isMedik8sGroup);
}

async function probePair(workload: Endpoint, holder: Endpoint, target: Target, intent: Intent): Promise<ProbeFindings> {
  const api = await withFieldErrors(holder.field, chooseMachineApi(holder, target.namespace ?? ""));
  return probeMachinesAndNodes(workload, holder, api, target, intent);
}

/** `holder` has the Machines, and may be the workload cluster itself. */
async function probeMachinesAndNodes(
  workload: Endpoint,
  holder: Endpoint,
  api: Served,
  target: Target,
  intent: Intent,
): Promise<ProbeFindings> {
  const namespace = target.namespace ?? PROVIDERS[api.provider].ownNamespace ?? "";
  const kind = { provider: api.provider, management: false };
  const permissions = permissionsFor({ ...kind, ...intent, medik8s: await hasMedik8s(workload) });
  const scope = { endpoint: holder, namespace, apiVersion: api.machines.apiVersion, secrets: [] };
  const findings = await Promise.all([
    check(scope, permissions, "machines"),
    check(nodeScope(workload), permissions, "nodes"),
  ]);
  const problems = findings.flatMap((each) => each.problems);
  const warnings = findings.flatMap((each) => each.warnings);
  if (problems.length === 0) {
    warnings.push(...(await checkPairing(workload, holder, api, { name: target.name, namespace }, intent)));
  }
  return { ...kind, problems, warnings };
}

/** Joined to the wrong cluster's Nodes, every Machine would seem to have lost its own. */
async function checkPairing(
  workload: Endpoint,
  holder: Endpoint,
  api: MachineApi,
  target: { name: string; namespace: string },
  { mode }: Intent,
): Promise<string[]> {
  const nodeNames = await listNodeNames(workload.client);
  const machines = await withFieldErrors(holder.field, api.namedNodes(target, nodeNames));
  if (machines.length === 0) return [`The namespace ${target.namespace} has no Machines for this cluster yet.`];
  const named = machines.filter((name) => name !== null);
  if (named.length === 0 || named.some((name) => nodeNames.has(name))) return [];
  const cause = workload === holder ? "" : " The two kubeconfigs may not belong together.";
  const message = `None of the Nodes that the Machines in ${target.namespace} name is at ${workload.server}.${cause}`;
  if (mode === "OBSERVE" || nodeNames.size === 0) return [message];
  throw new UnusableError({ code: "UNSUPPORTED", field: "namespace", message });
}

function nodeScope(endpoint: Endpoint): AccessScope {
  return { endpoint, namespace: null, apiVersion: null, secrets: [] };
}

function check(scope: AccessScope, permissions: Permission[], side: Permission["side"]): Promise<Findings> {
  const ofSide = permissions.filter((permission) => permission.side === side);
  return withFieldErrors(scope.endpoint.field, checkAccess(scope, ofSide));
}
