import { existsSync } from "node:fs";
import { join } from "node:path";
import { adminTokenFile, keepSecret } from "./secret-files.ts";
import { encryptionKeyText, type Settings } from "./settings.ts";
import { StartupError } from "./startup-error.ts";

export interface Secrets {
  adminToken: string;
  encryptionKey: Buffer;
}

type KeySettings = Pick<Settings, "encryptionKey" | "dataDir">;

export function encryptionKeyFile(dataDir: string): string {
  return join(dataDir, "encryption-key");
}

/** False where resolving the key would generate one. */
export function hasEncryptionKey({ encryptionKey, dataDir }: KeySettings): boolean {
  return encryptionKey !== null || existsSync(encryptionKeyFile(dataDir));
}

export function resolveEncryptionKey({ encryptionKey, dataDir }: KeySettings): Buffer {
  if (encryptionKey !== null) return encryptionKey;
  const path = encryptionKeyFile(dataDir);
  const key = encryptionKeyText.safeParse(keepSecret(path, "base64"));
  if (!key.success) throw new StartupError(`${path} must hold 32 bytes in base64. Restore it from a backup.`);
  return key.data;
}

/** Takes each secret from the settings, else from the data folder, where the first start generates it. */
export function resolveSecrets(settings: KeySettings & Pick<Settings, "adminToken">): Secrets {
  return {
    adminToken: settings.adminToken ?? keepSecret(adminTokenFile(settings.dataDir), "hex"),
    encryptionKey: resolveEncryptionKey(settings),
  };
}
