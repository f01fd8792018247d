import type { Mode } from "../../core/model/basics.ts";
import type { Access, ProbeResult, Target } from "../../providers/contract.ts";
import { probe } from "../../providers/index.ts";
import { fromJson } from "../../store/json.ts";
import { readSealedAccess } from "../../store/registrations.ts";
import type { Backend } from "../context.ts";
import { Refusal, refusal } from "../errors.ts";

export type Usable = Extract<ProbeResult, { kind: "usable" }>;

/** Tries the connections and the permissions that the mode needs. Slow, so never call it inside a transaction. */
export async function tryTarget({ settings }: Backend, target: Target, mode: Mode): Promise<Usable> {
  const result = await probe(target, mode, { allowedCommands: settings.allowedCommands });
  if (result.kind === "unusable") throw new Refusal(result.problems);
  return result;
}

export async function storedAccess(
  { database, cipher }: Backend,
  registrationId: number,
): Promise<{ access: Access; version: number }> {
  const stored = await readSealedAccess(database, registrationId);
  if (!stored) throw refusal("WRONG_STATE", "id", "The registration was removed, and its credentials are erased.");
  return { access: fromJson<Access>(JSON.parse(cipher.open(stored.sealed))), version: stored.version };
}

/** Only a move out of `OBSERVE` needs new permissions. A move back must work while the cluster does not answer. */
export function startsWriting(from: Mode, to: Mode): boolean {
  return from === "OBSERVE" && to !== "OBSERVE";
}
