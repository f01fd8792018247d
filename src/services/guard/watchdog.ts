import { messageOf } from "../../kube/errors.ts";
import type { Access } from "../../providers/contract.ts";
import { clientFor } from "../../providers/credentials.ts";
import { readWatchdog } from "../../providers/guard/leases.ts";
import { readGuardedRegistration } from "../../store/guard.ts";
import type { RegistrationView } from "../../store/registration-reads.ts";
import { readNeeds } from "../../store/registrations.ts";
import { connectionSettings } from "../clusters/connection-settings.ts";
import { probeTarget, storedAccess } from "../clusters/probe.ts";
import type { Backend } from "../context.ts";
import { refusal } from "../errors.ts";

type Dependencies = Pick<Backend, "database" | "cipher" | "settings">;

const NO_SAFETY_NET = "If Fleetmedic stops, its checks stay paused and nothing repairs.";

/** Null if one reports. Only reads, so it suits a cluster that is only observed. */
async function whyNoWatchdog({ settings }: Dependencies, name: string, access: Access): Promise<string | null> {
  const client = clientFor(access.machines ?? access.cluster, connectionSettings(settings, name));
  try {
    return (await readWatchdog(client, null)).reporting ? null : `No watchdog reports in ${name}.`;
  } catch (error) {
    return `No watchdog can be seen in ${name}: ${messageOf(error)}.`;
  } finally {
    client.close();
  }
}

/** Tries a registration before guard is turned on there. Slow, so never call it inside a transaction. */
export async function tryGuard(
  context: Dependencies,
  registration: RegistrationView,
  { writes, allowNoWatchdog }: { writes: boolean; allowNoWatchdog: boolean },
): Promise<{ hasWatchdog: boolean; warnings: string[] }> {
  const { id, name, namespace } = registration;
  const { access } = await storedAccess(context, id);
  if (writes) {
    const needs = { ...(await readNeeds(context.database, registration)), mode: "ENFORCE", guard: true } as const;
    await probeTarget(context.settings, { name, namespace, access, registeredAs: registration.provider }, needs);
  }
  const absence = await whyNoWatchdog(context, name, access);
  if (absence === null) return { hasWatchdog: true, warnings: [] };
  if (allowNoWatchdog) return { hasWatchdog: false, warnings: [`${absence} ${NO_SAFETY_NET}`] };
  const advice = 'Install one with "fleetmedic watchdog --print | kubectl apply -f -", or pass --no-watchdog.';
  throw refusal("REFUSED", "allowNoWatchdog", `Nothing was changed. ${absence} ${NO_SAFETY_NET} ${advice}`);
}

/** For a registration's check: what is wrong with the watchdog of one that has guarded clusters. */
export async function watchdogWarnings(
  context: Dependencies,
  { id, name }: RegistrationView,
  access: Access,
): Promise<string[]> {
  const { inUse, needsWatchdog } = await readGuardedRegistration(context.database, id, "");
  const absence = inUse ? await whyNoWatchdog(context, name, access) : null;
  if (absence !== null && needsWatchdog) throw refusal("WRONG_STATE", null, `${absence} ${NO_SAFETY_NET}`);
  return absence === null ? [] : [`${absence} ${NO_SAFETY_NET}`];
}
