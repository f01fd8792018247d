import { runNode } from "./steps.ts";

/** Bundles the console into a folder, which is emptied first. */
export function buildConsole(folder: string): void {
  const options = ["--outDir", folder, "--emptyOutDir", "--logLevel", "warn"];
  runNode(["node_modules/vite/bin/vite.js", "build", "console", ...options], { NODE_ENV: "production" });
}
