import type { Target } from "../contract.ts";
import { LIVE_PROVIDERS } from "../live.ts";
import type { MachineApi } from "../provider.ts";
import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from "../providers.ts";
import { type Endpoint, UnusableError } from "./endpoint.ts";
import { sample } from "./lists.ts";

export type Served = MachineApi & { provider: ProviderName };

/** One that is served in an unusable form is an error only if there is no other. */
async function servedMachineApis(endpoint: Endpoint, providers: ProviderName[]): Promise<Served[]> {
  const served: Served[] = [];
  let unusable: UnusableError | null = null;
  for (const provider of providers) {
    try {
      const api = await LIVE_PROVIDERS[provider].findMachineApi(endpoint);
      if (api) served.push({ ...api, provider });
    } catch (error) {
      if (!(error instanceof UnusableError)) throw error;
      unusable ??= error;
    }
  }
  if (unusable && served.length === 0) throw unusable;
  return served;
}

/** A Gardener seed may serve several, and then the one with Machines in the namespace is meant. */
export async function chooseMachineApi(endpoint: Endpoint, namespace: string): Promise<Served> {
  const providers = PROVIDER_NAMES.filter((name) => PROVIDERS[name].hasMachines);
  const served = await servedMachineApis(endpoint, providers);
  const sizeOf = async ({ machines }: Served): Promise<number> =>
    (await sample(endpoint.client, machines, namespace, 1))?.length ?? -1;
  const sizes = served.length > 1 ? await Promise.all(served.map(sizeOf)) : [0];
  const chosen = served[sizes.indexOf(Math.max(...sizes))];
  if (chosen) return chosen;
  const message = `${endpoint.server} serves neither ${providers.map((name) => `${PROVIDERS[name].title}'s`).join(" nor ")} Machines.`;
  throw new UnusableError({ code: "UNSUPPORTED", field: endpoint.field, message });
}

/**
 * What one kubeconfig is registered as; null for its Nodes alone. OpenShift can serve Cluster API beside its own
 * Machine API, and is then a management cluster only if it has Clusters.
 */
export async function chooseForOneServer(
  endpoint: Endpoint,
  { namespace, registeredAs }: Target,
): Promise<{ api: Served | null; warnings: string[] }> {
  const served = await servedMachineApis(
    endpoint,
    PROVIDER_NAMES.filter((name) => PROVIDERS[name].discoversClusters || PROVIDERS[name].ownNamespace !== null),
  );
  const management = served.find(({ provider }) => PROVIDERS[provider].discoversClusters) ?? null;
  const own = served.find((api) => api !== management);
  if (own === undefined) return { api: management, warnings: [] };
  if (registeredAs !== undefined) return { api: registeredAs === own.provider ? own : management, warnings: [] };

  const { title, ownNamespace } = PROVIDERS[own.provider];
  const where = namespace ?? ownNamespace;
  const machines = await sample(endpoint.client, own.machines, where, 1);
  if (machines === null) {
    const warning = `This is ${title}, but its Machines in ${where} may not be listed, so they are left out.`;
    return { api: management, warnings: management === null ? [warning] : [] };
  }
  if (management === null) return { api: own, warnings: [] };
  if (machines.length === 0) return { api: management, warnings: [] };
  if (!(await management.sampleSecrets(namespace))?.length) return { api: own, warnings: [] };
  const warning = `${title}'s own Machines are left out. To cover them, register it again with the namespace ${where}.`;
  return { api: management, warnings: [warning] };
}
