import { StartupError } from "../runtime/startup-error.ts";
import { type Database, inTransaction } from "../store/database.ts";
import { lockKeyCheck, resealAll } from "../store/sealed.ts";
import type { Cipher } from "./cipher.ts";

const WRONG_KEY =
  "FLEETMEDIC_ENCRYPTION_KEY is not the key that this database's secrets are encrypted with. Set the right key; " +
  "or, to change keys, keep the new one and put the old one in FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS.";

/**
 * Stops start-up on a wrong key, and moves every secret that is under a previous key to the present one, all or
 * none. Returns how many it moved.
 */
export function adoptEncryptionKey(database: Database, cipher: Cipher): Promise<number> {
  return inTransaction(database, async (tx) => {
    const check = await lockKeyCheck(tx, cipher.seal("fleetmedic"));
    if (tryOpen(cipher, check) === null) throw new StartupError(WRONG_KEY);
    return resealAll(tx, (sealed) => {
      // One damaged secret must not keep the rest of the fleet unwatched: whatever uses it reports it.
      const text = cipher.isCurrent(sealed) ? null : tryOpen(cipher, sealed);
      return text === null ? null : cipher.seal(text);
    });
  });
}

function tryOpen(cipher: Cipher, sealed: string): string | null {
  try {
    return cipher.open(sealed);
  } catch {
    return null;
  }
}
