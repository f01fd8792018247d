import { StartupError } from "../config/startup-error.ts";
import { appendAudit } from "../store/audit.ts";
import { type Database, databaseTime, inTransaction } from "../store/database.ts";
import { lockKeyCheck, resealAll } from "../store/sealed.ts";
import { type Cipher, createCipher } from "./cipher.ts";

const CHECK_TEXT = "fleetmedic";
const IF_LOST = 'If it is lost, run "fleetmedic reset-key", which costs only the stored credentials.';
const WRONG_KEY =
  "FLEETMEDIC_ENCRYPTION_KEY is not the key that this database's secrets are encrypted with. Set the right key; " +
  "or, to change keys, keep the new one and put the old one in FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS.";

/** The names of those whose credentials the present key does not open. */
export interface LostSecrets {
  registrations: string[];
  receivers: string[];
}

/** Asked before a key is generated, since a new one is of no use to a database that has had another. */
export async function requireNoEarlierKey(database: Database, previousKeys: Buffer[], file: string): Promise<void> {
  const check = await database.keyCheck.findFirst();
  if (check === null || previousKeys.some((key) => tryOpen(createCipher(key), check.sealed) !== null)) return;
  throw new StartupError(
    `This database's encryption key is missing. Put it back in ${file}, or set FLEETMEDIC_ENCRYPTION_KEY.\n${IF_LOST}`,
  );
}

/** What the lost key sealed stays, so that it can still be read if that key turns up. */
export function replaceLostKey(database: Database, cipher: Cipher): Promise<LostSecrets> {
  return inTransaction(database, async (tx) => {
    const sealed = cipher.seal(CHECK_TEXT);
    if (tryOpen(cipher, await lockKeyCheck(tx, sealed)) === null) {
      await tx.keyCheck.updateMany({ data: { sealed } });
      const at = await databaseTime(tx);
      await appendAudit(tx, [{ at, actor: "fleetmedic reset-key", action: "keyReset", subject: "fleet" }]);
    }
    const isLost = (secret: string | null): boolean => secret !== null && tryOpen(cipher, secret) === null;
    const registrations = await tx.registration.findMany({ orderBy: { name: "asc" } });
    const receivers = await tx.receiver.findMany({ orderBy: { name: "asc" } });
    return {
      registrations: registrations.filter(({ sealedAccess }) => isLost(sealedAccess)).map(({ name }) => name),
      receivers: receivers.filter(({ sealedTarget }) => isLost(sealedTarget)).map(({ name }) => name),
    };
  });
}

/**
 * Stops start-up on a wrong key, and moves every secret that is under a previous key to the present one, all or
 * none. Returns how many it moved.
 */
export function adoptEncryptionKey(database: Database, cipher: Cipher): Promise<number> {
  return inTransaction(database, async (tx) => {
    const check = await lockKeyCheck(tx, cipher.seal(CHECK_TEXT));
    if (tryOpen(cipher, check) === null) throw new StartupError(`${WRONG_KEY}\n${IF_LOST}`);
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
