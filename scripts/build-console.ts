import { runNode } from "./steps.ts";

/** For `node`, to bundle the console into a folder, which is emptied first. */
export function viteArguments(folder: string): string[] {
  const options = ["--outDir", folder, "--emptyOutDir", "--logLevel", "warn"];
  return ["node_modules/vite/bin/vite.js", "build", "console", ...options];
}

export function buildConsole(folder: string): void {
  runNode(viteArguments(folder), { NODE_ENV: "production" });
}
