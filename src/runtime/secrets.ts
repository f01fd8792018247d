import { join } from "node:path";
import { adminTokenFile, keepSecret } from "./secret-files.ts";
import { encryptionKeyText, type Settings } from "./settings.ts";
import { StartupError } from "./startup-error.ts";

export interface Secrets {
  adminToken: string;
  encryptionKey: Buffer;
}

function generatedKey(dataDir: string): Buffer {
  const path = join(dataDir, "encryption-key");
  const key = encryptionKeyText.safeParse(keepSecret(path, "base64"));
  if (!key.success) throw new StartupError(`${path} must hold 32 bytes in base64. Restore it from a backup.`);
  return key.data;
}

/** Takes each secret from the settings, else from the data folder, where the first start generates it. */
export function resolveSecrets(settings: Pick<Settings, "adminToken" | "encryptionKey" | "dataDir">): Secrets {
  return {
    adminToken: settings.adminToken ?? keepSecret(adminTokenFile(settings.dataDir), "hex"),
    encryptionKey: settings.encryptionKey ?? generatedKey(settings.dataDir),
  };
}
