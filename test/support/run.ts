import { type ExecFileOptions, execFile } from "node:child_process";
import { packagePath } from "../../src/config/package-files.ts";

/** Runs a program, by default in the project's root, and returns what it printed. Throws all of it on a failure. */
export function run(command: string, args: string[], { input, ...options }: ExecFileOptions & { input?: string } = {}) {
  return new Promise<string>((resolve, reject) => {
    const settings = { cwd: packagePath("."), maxBuffer: 2 ** 28, ...options, encoding: "utf8" as const };
    const child = execFile(command, args, settings, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout.slice(-4000)}`));
      else resolve(stdout);
    });
    child.stdin?.on("error", () => {}).end(input);
  });
}
