import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { viteArguments } from "../../scripts/build-console.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { sharedServer } from "../support/shared-servers.ts";

/** Not into dist/, which may be old. It does not block, since its process also answers for the shared servers. */
export async function buildSharedConsole() {
  const folder = temporaryFolder();
  const options = { cwd: packagePath("."), env: { ...process.env, NODE_ENV: "production" } };
  await promisify(execFile)(process.execPath, viteArguments(folder), options);
  return folder;
}

/** One build for the whole run: Vite refuses to start while another builds the same project. */
export const builtConsole = sharedServer("console", buildSharedConsole);
