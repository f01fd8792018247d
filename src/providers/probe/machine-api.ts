import { LIVE_PROVIDERS } from "../live.ts";
import type { MachineApi } from "../provider.ts";
import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from "../providers.ts";
import { type Endpoint, UnusableError } from "./endpoint.ts";
import { sample } from "./lists.ts";

type Served = MachineApi & { provider: ProviderName };

/** One that is served in an unusable form is an error only if there is no other. */
export async function servedMachineApis(endpoint: Endpoint, providers: ProviderName[]): Promise<Served[]> {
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
