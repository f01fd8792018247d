import type { Untyped } from "../../support/client.ts";
import { type FleetOptions, startFleet, workersPolicy } from "../../support/fleet.ts";
import type { TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

export function rule(type: string, status: string, timeoutSeconds: number, more: object = {}) {
  return { type, status, timeoutSeconds, ...more };
}

/** The fleet's first policy with more rules. */
export function withRules(rules: object[], spec: object = {}) {
  const unhealthyNodeConditions = [...workersPolicy().spec.checks.unhealthyNodeConditions, ...rules];
  return workersPolicy({ checks: { unhealthyNodeConditions }, ...spec });
}

export const DEADLOCK = { type: "KernelDeadlock", status: "True", ageSeconds: 5 };
export const WITH_DEADLOCK = withRules([rule("KernelDeadlock", "True", 0)]);

export function condemnsAllAfter(timeoutSeconds: number) {
  const unhealthyExpressions = [{ name: "always", expression: "true", timeoutSeconds }];
  return workersPolicy({ checks: { ...workersPolicy().spec.checks, unhealthyExpressions } });
}
export const CONDEMNS_ALL = condemnsAllAfter(0);

export function filesOf(...manifests: object[]) {
  return manifests.map((manifest, index) => ({ name: `${index}.json`, content: JSON.stringify(manifest) }));
}

export function sizes(...given: string[]) {
  return given.map((size) => ({ size }));
}

const ROLLOUT = `id state message version previousVersion progress currentWave
  waves { number state clusterCount newlyCondemnedCount soakEndsAt } counts { total active skipped blocked reverted }
  clusters { nodes { clusterName wave state problem judgedAt activatedAt newlyCondemned
    findings { machineName kind rule evidence } } }`;
const ERRORS = "userErrors { code field message }";

export function rolloutApi(service: Pick<TestService, "query" | "token">, token = service.token) {
  const query = (source: string, variables?: object) => service.query(source, variables, token);
  /** The payload, refused or not. */
  const mutate = async (field: string, type: string, input: object, selection: string) =>
    (await query(`mutation($input: ${type}!) { ${field}(input: $input) { ${selection} ${ERRORS} } }`, { input }))[
      field
    ];
  const tryStart = (policy: object, input: object = {}) =>
    mutate(
      "rolloutStart",
      "RolloutStartInput",
      { files: filesOf(policy), soakSeconds: 0, ...input },
      `rollout { ${ROLLOUT} }`,
    );
  const get = async (id: string) =>
    (await query(`query($id: ID!) { rollout(id: $id) { ${ROLLOUT} } }`, { id })).rollout;
  const untilRollout = (id: string, what: string, holds: (rollout: Untyped) => boolean) =>
    until(what, async () => {
      const rollout = await get(id);
      if (!holds(rollout)) throw new Error(JSON.stringify(rollout));
      return rollout;
    });
  return {
    query,
    mutate,
    tryStart,
    get,
    untilRollout,
    async start(policy: object, input: object = {}) {
      const { rollout, userErrors } = await tryStart(policy, input);
      if (userErrors.length > 0) throw new Error(JSON.stringify(userErrors));
      return rollout;
    },
    command: (verb: "Pause" | "Resume" | "Promote" | "Abort", id: string, more: object = {}) =>
      mutate(
        `rollout${verb}`,
        verb === "Resume" ? "RolloutResumeInput" : "RolloutCommandInput",
        { id, ...more },
        "rollout { state }",
      ),
    untilState: (id: string, state: string) =>
      untilRollout(id, `the rollout is ${state}`, (each) => each.state === state),
    untilMember: (id: string, name: string, state: string) =>
      untilRollout(id, `${name} is ${state}`, (each) => statesOf(each)[name] === state),
    /** By cluster name, the version of a policy that is in force there. */
    async versions(policy = "workers"): Promise<Record<string, number | null>> {
      const { clusters } = await query("{ clusters(first: 100) { nodes { name activePolicies { name version } } } }");
      return Object.fromEntries(
        clusters.nodes.map(({ name, activePolicies }: Untyped) => [
          name,
          activePolicies.find((each: Untyped) => each.name === policy)?.version ?? null,
        ]),
      );
    },
    preview: async (...manifests: object[]) =>
      (
        await query(
          `query($input: PolicyPreviewInput!) { policyPreview(input: $input) { ${ERRORS} preview {
            clusterCount machineCount changedCount newlyCondemnedCount newlyRepairedCount sparedCount unreachableCount
            losingRepairsCount newlyTiedCount rulesLostCount repairLostCount
            clusters { nodes { clusterName cluster { name } problem newlyCondemnedCount changes {
              machineName machine { name } effect loss { rule evidence } verdictBefore { state } verdictAfter { state }
              decisionBefore { action } decisionAfter { action holds { code } } } } } } } }`,
          { input: { files: filesOf(...manifests) } },
        )
      ).policyPreview,
  };
}

export function statesOf(rollout: Untyped): Record<string, string> {
  return Object.fromEntries(rollout.clusters.nodes.map(({ clusterName, state }: Untyped) => [clusterName, state]));
}

export async function startRolloutFleet(options: FleetOptions = {}) {
  const fleet = await startFleet({ clusters: { c1: 4, c2: 4, c3: 4 }, ...options });
  const { sim, api, service } = fleet;
  const untilCluster = (cluster: string, state: string) =>
    api.untilCount({ cluster, states: [state] }, sim.machines(cluster).length);
  return {
    ...fleet,
    rollouts: rolloutApi(service),
    cutOff: async (cluster: string) => {
      sim.inject(cluster, { kind: "down" });
      await untilCluster(cluster, "UNKNOWN");
    },
    tokenFor: async (role: string, clusterSelector?: string) => {
      const name = `${role}-${clusterSelector ?? "fleet"}`.toLowerCase().replace(/[^a-z0-9]+/g, "-");
      return (await api.change("tokenCreate", { name, role, clusterSelector }, "secret")).secret;
    },
  };
}
