import type { Access, ProbeResult, Target } from "../../providers/contract.ts";
import { probe } from "../../providers/index.ts";
import { type AccessNeeds, readSealedAccess } from "../../store/registrations.ts";
import type { Backend } from "../context.ts";
import { Refusal, refusal } from "../errors.ts";
import { openAccess, UNREADABLE_ACCESS } from "./access.ts";
import { connectionSettings } from "./connection-settings.ts";

export type Usable = Extract<ProbeResult, { kind: "usable" }>;

/** Tries the connections and the permissions that are needed. Slow, so never call it inside a transaction. */
export async function probeTarget(settings: Backend["settings"], target: Target, needs: AccessNeeds): Promise<Usable> {
  const result = await probe(target, needs.mode, connectionSettings(settings, target.name), needs.method, needs.guard);
  if (result.kind === "unusable") throw new Refusal(result.problems);
  return result;
}

/** `replacement` stands in for credentials that cannot be decrypted. */
export async function storedAccess(
  { database, cipher }: Pick<Backend, "database" | "cipher">,
  registrationId: number,
  replacement: Access | null = null,
): Promise<{ access: Access; version: number }> {
  const stored = await readSealedAccess(database, registrationId);
  if (!stored) throw refusal("WRONG_STATE", "id", "The registration was removed, and its credentials are erased.");
  try {
    return { access: openAccess(cipher, stored.sealed), version: stored.version };
  } catch {
    if (replacement === null) throw refusal("WRONG_STATE", "id", UNREADABLE_ACCESS);
    return { access: replacement, version: stored.version };
  }
}

/** Only starting to write or to watch takes new permissions. The way back must work while a cluster does not answer. */
export function needsMore(before: AccessNeeds, after: AccessNeeds): boolean {
  return (
    (before.mode === "OBSERVE" && after.mode !== "OBSERVE") || (before.method === "POLL" && after.method === "WATCH")
  );
}
