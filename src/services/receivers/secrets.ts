import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { SECRET_PREFIX, type ReceiverTarget, targetProblems } from "./target.ts";

const MAX_BYTES = 8192;

class UnusableSecret extends Error {}

async function readKey(folder: string, key: keyof ReceiverTarget): Promise<string | null> {
  const path = join(folder, key);
  try {
    const found = await stat(path);
    if (found.isFile() && found.size <= MAX_BYTES) return (await readFile(path, "utf8")).trim() || null;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return null;
    throw new UnusableSecret(`has a ${key} that the server cannot read (${code})`);
  }
  throw new UnusableSecret(`has a ${key} that is not a file of at most ${MAX_BYTES} bytes`);
}

/**
 * Reads a receiver's secret: a folder below `directory` with the files `url`, `authorization` and `signingSecret`.
 * The url lies beside its credentials, so no manifest can send them elsewhere. `name` was validated as an object's
 * name, which has no "/" and no "..". A problem never quotes what the files hold.
 */
export async function readReceiverSecret(
  directory: string,
  name: string,
): Promise<ReceiverTarget | { problem: string }> {
  const folder = join(directory, name);
  try {
    const url = await readKey(folder, "url");
    if (url === null) return { problem: "does not exist on the server, or has no url" };
    const target = {
      url,
      authorization: await readKey(folder, "authorization"),
      signingSecret: await readKey(folder, "signingSecret"),
    };
    const [invalid] = targetProblems(target);
    if (invalid) return { problem: `has a ${invalid.field} that a receiver cannot have` };
    if (
      target.signingSecret !== null &&
      !new RegExp(`^${SECRET_PREFIX}[A-Za-z0-9+/]{32,}={0,2}$`).test(target.signingSecret)
    ) {
      return { problem: `has a signingSecret that is not ${SECRET_PREFIX} followed by 24 bytes or more in base64` };
    }
    return target;
  } catch (error) {
    if (error instanceof UnusableSecret) return { problem: error.message };
    throw error;
  }
}
