import type { LiveProvider } from "./provider.ts";
import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from "./providers.ts";

const loaded = await Promise.all(PROVIDER_NAMES.map(async (name) => [name, await PROVIDERS[name].live()]));

export const LIVE_PROVIDERS = Object.fromEntries(loaded) as Record<ProviderName, LiveProvider>;
