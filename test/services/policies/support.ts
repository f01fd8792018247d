import { randomUUID } from "node:crypto";
import { stringify } from "yaml";
import { simulator } from "../../simulator/support.ts";
import { operator } from "../../support/fleet.ts";
import { startService, type TestService } from "../../support/service.ts";

const ERRORS = "userErrors { code field message file line fix }";
const CHANGE = "name outcome version previousVersion diff { unified changes { path from to } }";
const ADVICE = "code severity message policyNames clusterCount machineCount clusters { name }";
const APPLIED = `policies { ${CHANGE} } budgets { name outcome diff { changes { path from to } } }
  warnings { file line message } ${ERRORS}`;

export function readyFor(timeoutSeconds: number) {
  return { checks: { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds }] } };
}

export function where(matchLabels: Record<string, string>) {
  return { clusterSelector: { matchLabels } };
}

export function policy(name: string, spec: object = readyFor(300)) {
  return { apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name }, spec };
}

export function budget(name: string, spec: object) {
  return { apiVersion: "fleetmedic/v1", kind: "RemediationBudget", metadata: { name }, spec };
}

export function healthCheck(name: string, clusterName: string, spec: object = readyFor(300)) {
  return {
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "MachineHealthCheck",
    metadata: { name, namespace: "default" },
    spec: { clusterName, selector: { matchLabels: { pool: "workers" } }, ...spec },
  };
}

export function codes(payload: { userErrors: { code: string }[] }) {
  return payload.userErrors.map(({ code }) => code);
}

/** The policy API as one caller sees it. Mutations give their payload, refused or not. */
export function policyApi(service: TestService, token = service.token) {
  const query = (source: string, variables?: object) => service.query(source, variables, token);
  const mutate = async (field: string, type: string, input: object, selection: string) =>
    (await query(`mutation($input: ${type}!) { ${field}(input: $input) { ${selection} } }`, { input }))[field];
  const filesOf = (manifests: (object | string)[]) =>
    manifests.map((each, index) => ({
      name: `${index}.yaml`,
      content: typeof each === "string" ? each : stringify(each),
    }));
  const withAdvice = `${APPLIED} advice { ${ADVICE} }`;
  const changed = `change { ${CHANGE} } warnings { message } advice { code } ${ERRORS}`;
  const budgetFields = "name builtIn enabled limit windowSeconds spent remaining tripped waiting machineCount";
  const budgetPayload = `budget { ${budgetFields} } ${ERRORS}`;
  return {
    query,
    apply: (manifests: (object | string)[], input: object = {}) =>
      mutate("manifestsApply", "ManifestsApplyInput", { files: filesOf(manifests), ...input }, APPLIED),
    adviceOnSave: async (manifests: object[], input: object = {}) =>
      (await mutate("manifestsApply", "ManifestsApplyInput", { files: filesOf(manifests), ...input }, withAdvice))
        .advice,
    adopt: (input: object) => mutate("clusterChecksAdopt", "ClusterChecksAdoptInput", input, withAdvice),
    rollBack: (input: object) => mutate("policyRollBack", "PolicyRollBackInput", input, changed),
    archive: (input: object) => mutate("policyArchive", "PolicyArchiveInput", input, changed),
    setDefault: (input: object) => mutate("clusterClassDefaultSet", "ClusterClassDefaultSetInput", input, withAdvice),
    clearDefault: (input: object) =>
      mutate("clusterClassDefaultClear", "ClusterClassDefaultClearInput", input, APPLIED),
    resetBudget: (input: object) => mutate("budgetReset", "BudgetActionInput", input, budgetPayload),
    deleteBudget: (input: object) => mutate("budgetDelete", "BudgetActionInput", input, budgetPayload),
    budgets: async () => (await query(`{ remediationBudgets { nodes { ${budgetFields} } } }`)).remediationBudgets.nodes,
    advice: async (filter: object = {}) =>
      (await query(`query($filter: AdviceFilter) { advice(filter: $filter) { nodes { ${ADVICE} } } }`, { filter }))
        .advice.nodes,
    names: async (filter?: object) =>
      (
        await query(
          "query($filter: HealthPolicyFilter) { healthPolicies(filter: $filter, first: 100) { nodes { name } } }",
          { filter },
        )
      ).healthPolicies.nodes.map(({ name }: { name: string }) => name),
    get: async (name: string) =>
      (
        await query(
          `query($name: String!) { healthPolicy(name: $name) { id archivedAt activeVersion { id version spec yaml }
            latestVersion { version } versions { nodes { version author note } } } }`,
          { name },
        )
      ).healthPolicy,
  };
}

export async function callerWith(service: TestService, role: string, clusterSelector?: string) {
  const input = { name: `user-${randomUUID().slice(0, 8)}`, role, clusterSelector };
  const { secret } = await operator(service).change("tokenCreate", input, "secret");
  return policyApi(service, secret);
}

type Simulator = Awaited<ReturnType<typeof simulator>>;

/** The real service watching a simulated fleet that has no policy yet. */
export async function watchedFleet(machines: number, build: (sim: Simulator) => void, mode = "OBSERVE") {
  const sim = await simulator({ nodeBytes: 2000, owner: false });
  build(sim);
  const service = await startService();
  const fleet = operator(service);
  await fleet.register({ kubeconfig: sim.kubeconfig(), mode });
  await fleet.untilCount({ states: ["HEALTHY", "UNCHECKED"] }, machines);
  const clusterId = async (name: string) => (await fleet.clusters()).find((cluster) => cluster.name === name).id;
  return { sim, service, fleet, clusterId, api: policyApi(service) };
}
