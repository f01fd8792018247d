import { type Cipher, createCipher } from "../services/cipher.ts";
import { adoptEncryptionKey, requireNoEarlierKey } from "../services/encryption-key.ts";
import { announceRestore } from "../services/remediations/restore-hold.ts";
import { type Database, openDatabase } from "../store/database.ts";
import { findLockShortage } from "../store/inspect.ts";
import { migrate } from "../store/migrate.ts";
import type { Logger } from "../config/logger.ts";
import { encryptionKeyFile, hasEncryptionKey, resolveSecrets, type Secrets } from "../config/secrets.ts";
import type { Settings } from "../config/settings.ts";
import { asStartupError } from "../config/startup-error.ts";

export interface Store {
  database: Database;
  cipher: Cipher;
  secrets: Secrets;
}

/** Migrates and opens the database, and checks that it is fit to serve from. The caller disconnects it. */
export async function openStore(url: string, settings: Settings, log: Logger): Promise<Store> {
  const database = openDatabase(url, {
    poolSize: settings.databasePoolSize,
    onError: (error) => log.debug({ err: error }, "a connection to Postgres broke"),
  });
  try {
    const applied = await migrate(url, undefined, (message) => log.warn(message));
    if (applied.length > 0) log.info({ migrations: applied }, "migrated the database");

    if (!hasEncryptionKey(settings)) {
      await requireNoEarlierKey(database, settings.previousEncryptionKeys, encryptionKeyFile(settings.dataDir));
    }
    const secrets = resolveSecrets(settings);
    const cipher = createCipher(secrets.encryptionKey, settings.previousEncryptionKeys);
    const resealed = await adoptEncryptionKey(database, cipher);
    if (resealed > 0) log.info({ secrets: resealed }, "moved secrets to the present encryption key");

    await warnOfLockShortage(database, settings, log);
    await announceRestore(database, log);
    return { database, cipher, secrets };
  } catch (error) {
    await database.$disconnect();
    throw asStartupError("use Postgres", error);
  }
}

async function warnOfLockShortage(database: Database, settings: Settings, log: Logger): Promise<void> {
  const days = settings.retention.historyDays;
  const needed = await findLockShortage(database, { days, connections: settings.databasePoolSize });
  if (needed === null) return;
  log.warn(`Queries over ${days} days of history may run out of locks. Set max_locks_per_transaction to ${needed}.`);
}
