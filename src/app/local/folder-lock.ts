import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type Unlock = () => void;

function answers(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", ({ code }: NodeJS.ErrnoException) => resolve(code !== "ECONNREFUSED" && code !== "ENOENT"));
  });
}

/** Announces itself first and looks for others second, so two contenders cannot both miss each other. */
async function contend(folder: string): Promise<Unlock | null> {
  const descriptor = openSync(folder, "r");
  // A socket's path is limited to about 100 bytes, which the folder's own path may exceed.
  const short = process.platform === "linux" ? `/proc/self/fd/${descriptor}` : folder;
  const id = randomBytes(4).toString("hex");
  const mine = `${id}.sock`;
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(join(short, id)), "listening");
  // Named only once it listens: until then it would look like a dead holder's.
  renameSync(join(folder, id), join(folder, mine));
  const unlock = (): void => {
    if (!server.listening) return;
    rmSync(join(folder, mine), { force: true });
    server.close();
    closeSync(descriptor);
  };
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith(".sock") && entry !== mine)) {
    if (await answers(join(short, name))) {
      unlock();
      return null;
    }
    rmSync(join(folder, name), { force: true });
  }
  return unlock;
}

/**
 * Null when a live process holds the lock. A holder is a listening socket, which the kernel closes however the
 * process dies; unlike a pid file, that is not fooled by a reused pid or by another container on the same volume.
 */
export async function tryLock(folder: string): Promise<Unlock | null> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (let attempt = 0; attempt < 5; attempt++) {
    const unlock = await contend(folder);
    if (unlock) return unlock;
    await sleep(randomInt(20, 200));
  }
  return null;
}
