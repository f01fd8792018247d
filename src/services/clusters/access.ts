import type { Access } from "../../providers/contract.ts";
import { fromJson } from "../../store/json.ts";
import type { Cipher } from "../cipher.ts";

export const UNREADABLE_ACCESS =
  "The registration's stored credentials cannot be decrypted. Give it its kubeconfig again, or restart any process " +
  "that still runs with an earlier FLEETMEDIC_ENCRYPTION_KEY.";

export function sealAccess(cipher: Cipher, access: Access): string {
  return cipher.seal(JSON.stringify(access));
}

export function openAccess(cipher: Cipher, sealed: string): Access {
  return fromJson<Access>(JSON.parse(cipher.open(sealed)));
}
