import { createCipher } from "../services/cipher.ts";
import { type LostSecrets, replaceLostKey } from "../services/encryption-key.ts";
import { openDatabase } from "../store/database.ts";
import { migrate } from "../store/migrate.ts";
import { requireDatabase, withDatabase } from "./borrowed-database.ts";
import { resolveEncryptionKey } from "../config/secrets.ts";
import { loadSettings } from "../config/settings.ts";

/** Makes the database accept the present key, which is generated for a local database that has none. */
export function resetKey(env: NodeJS.ProcessEnv = process.env): Promise<LostSecrets> {
  const settings = loadSettings(env);
  requireDatabase(env);
  return withDatabase(env, async (url) => {
    await migrate(url);
    const cipher = createCipher(resolveEncryptionKey(settings), settings.previousEncryptionKeys);
    const database = openDatabase(url);
    return replaceLostKey(database, cipher).finally(() => database.$disconnect());
  });
}
