import type { Access } from "../../providers/contract.ts";
import { fromJson } from "../../store/json.ts";
import type { Cipher } from "../cipher.ts";

export function sealAccess(cipher: Cipher, access: Access): string {
  return cipher.seal(JSON.stringify(access));
}

export function openAccess(cipher: Cipher, sealed: string): Access {
  return fromJson<Access>(JSON.parse(cipher.open(sealed)));
}
