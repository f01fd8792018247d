import { buildSchema } from "../../graphql/schema.ts";
import { ANY_NUMBER } from "../../src/core/preview/allowance.ts";
import { deliverTo } from "../../src/controller/delivery/run.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { onCleanup } from "./cleanup.ts";
import type { Untyped } from "./client.ts";
import { type ServiceOptions, startService, type TestService } from "./service.ts";
import { until } from "./until.ts";

export const NOT_READY = { type: "Ready", status: "False", reason: "KubeletNotReady", message: "PLEG is not healthy" };
/** Past the timeout of `workersPolicy` from the first moment. */
export const LONG_NOT_READY = { ...NOT_READY, ageSeconds: 400 };
export const READY = { type: "Ready", status: "True" };

export function workersPolicy(spec: object = {}) {
  const unhealthyNodeConditions = ["False", "Unknown"].map((status) => ({
    type: "Ready",
    status,
    timeoutSeconds: 300,
  }));
  return {
    apiVersion: "fleetmedic/v1",
    kind: "HealthPolicy",
    metadata: { name: "workers" },
    spec: { checks: { unhealthyNodeConditions }, remediation: { maxInFlight: "100%" }, ...spec },
  };
}

export function fleetBudget(spec: object) {
  return { apiVersion: "fleetmedic/v1", kind: "RemediationBudget", metadata: { name: "fleet" }, spec };
}

const MACHINE_FIELDS = `id name goneAt cluster { id name namespace } readiness { ready message }
  verdict { state reason sinceAt deadlineAt observedAt } decision { action holds { code message } }
  remediations { nodes { id state message replacementName } }`;

function inputTypeOf(mutation: string) {
  return String(buildSchema().getMutationType()?.getFields()[mutation]?.args[0]?.type);
}

/** What an operator does through the API, in short. */
export function operator(service: Pick<TestService, "query" | "mutate">) {
  const change = (field: string, input: object, selection = "") => {
    const source = `mutation($input: ${inputTypeOf(field)}) { ${field}(input: $input) { ${selection} userErrors { field message } } }`;
    return service.mutate(source, { input });
  };
  const machine = async (name: string, cluster?: string) =>
    (
      await service.query(
        `query($name: String!, $cluster: String) { machine(name: $name, cluster: $cluster) { ${MACHINE_FIELDS} } }`,
        { name, cluster },
      )
    ).machine;
  const count = async (filter: object): Promise<number> =>
    (await service.query("query($filter: MachineFilter) { machines(filter: $filter) { totalCount } }", { filter }))
      .machines.totalCount;
  const untilMachine = (name: string, what: string, holds: (found: Untyped) => boolean) =>
    until(`${name} ${what}`, async () => {
      const found = await machine(name);
      if (!holds(found)) throw new Error(JSON.stringify(found));
      return found;
    });

  return {
    change,
    machine,
    count,
    /** Sets a scene, so it is let through whatever it condemns. */
    apply: (...manifests: object[]) =>
      change("manifestsApply", {
        allowCondemned: ANY_NUMBER,
        files: manifests.map((manifest, index) => ({ name: `${index}.json`, content: JSON.stringify(manifest) })),
      }),
    register: async (input: object) =>
      (await change("clusterRegister", { name: "management", ...input }, "registration { id }")).registration,
    clusters: async () =>
      (
        await service.query(`{ clusters(first: 100, orderBy: NAME) {
          nodes { id name namespace labels mode worker { name } connection { state observedAt } problems { name } } } }`)
      ).clusters.nodes,
    async events(filter: object = {}) {
      const source = `query($filter: EventFilter, $after: String) { events(filter: $filter, first: 100, after: $after) {
        pageInfo { hasNextPage endCursor } nodes { type message machineName occurredAt alertKey alertStatus } } }`;
      const all = [];
      for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage; ) {
        const { events } = await service.query(source, { filter, after: page.endCursor });
        all.push(...events.nodes);
        page = events.pageInfo;
      }
      return all;
    },
    untilCount: (filter: object, expected: number) =>
      until(`${expected} Machines match ${JSON.stringify(filter)}`, async () => {
        const found = await count(filter);
        if (found !== expected) throw new Error(`${found} do`);
        return true;
      }),
    untilState: (name: string, state: string) => untilMachine(name, `is ${state}`, (m) => m.verdict.state === state),
    untilHeld: (name: string, code: string) =>
      untilMachine(name, `is held as ${code}`, (m) => m.decision.holds.some((hold) => hold.code === code)),
    untilRepair: async (name: string, state: string) =>
      (await untilMachine(name, `has a repair that is ${state}`, (m) => m.remediations.nodes[0]?.state === state))
        .remediations.nodes[0],
  };
}

export interface FleetOptions {
  clusters?: Record<string, number>;
  policy?: object;
  registration?: object;
  simulator?: Parameters<typeof startSimulator>[0];
  service?: ServiceOptions;
}

/** The real service on a simulated fleet, registered in `enforce` mode, with every Machine judged healthy. */
export async function startFleet({ clusters = { one: 5 }, ...options }: FleetOptions = {}) {
  const sim = await startSimulator({ nodeBytes: 2000, owner: false, ...options.simulator });
  onCleanup(() => sim.stop());
  for (const [name, machines] of Object.entries(clusters)) sim.addCluster({ name, machines });
  const service = await startService(options.service);
  const api = operator(service);
  await api.apply(workersPolicy(options.policy));
  const registration = await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE", ...options.registration });
  await api.untilCount(
    { states: ["HEALTHY"] },
    Object.values(clusters).reduce((sum, machines) => sum + machines, 0),
  );
  const repairs = (kind: string) =>
    sim
      .repairs()
      .filter((repair) => repair.kind === kind)
      .map((repair) => repair.machine);
  const untilWritten = (kind: string, name: string) => until(`${name} is ${kind}`, () => repairs(kind).includes(name));
  /** Does not wait for native delivery's next look for drift. */
  async function deliverNow() {
    const { id } = await service.backend.database.registration.findFirstOrThrow();
    await until(
      "delivery settles",
      async () => (await deliverTo(service.backend, id, new AbortController().signal)) === "settled",
    );
  }
  return { sim, service, api, registration, repairs, untilWritten, deliverNow };
}
