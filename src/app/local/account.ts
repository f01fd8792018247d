import { execFileSync, spawnSync } from "node:child_process";

export interface Account {
  uid: number;
  gid: number;
}

/** Postgres refuses to run as root, so root runs it as `nobody`. Anyone else runs it as themselves: undefined. */
export function unprivilegedAccount(): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Whether the account can enter this folder or run this program. Asks the kernel, so that ACLs count. */
export function canReach(account: Account | undefined, path: string): boolean {
  return spawnSync("/bin/sh", ["-c", 'test -x "$0"', path], { ...account, cwd: "/" }).status === 0;
}
