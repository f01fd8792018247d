import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { run } from "../../src/cli/run.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";

export function pointAt({ url, token }: { url: string; token: string }) {
  vi.stubEnv("FLEETMEDIC_URL", url);
  vi.stubEnv("FLEETMEDIC_TOKEN", token);
}

/** Words are split at spaces, but each interpolated value stays one word. */
function argumentsOf(parts: TemplateStringsArray, values: string[]) {
  return parts.flatMap((part, index) => [...part.split(/\s+/).filter(Boolean), ...values.slice(index, index + 1)]);
}

/** Runs the CLI in this process, which is far quicker than starting one. One at a time. */
export async function runCli(args: string[]) {
  const printed = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((chunk) => {
      printed[name] += String(chunk);
      return true;
    }),
  );
  try {
    await run(args);
    return { code: Number(process.exitCode ?? 0), ...printed };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

export function cli(parts: TemplateStringsArray, ...values: string[]) {
  return runCli(argumentsOf(parts, values));
}

/** The standard output of a command that must succeed. */
export async function output(parts: TemplateStringsArray, ...values: string[]) {
  const { code, stdout, stderr } = await cli(parts, ...values);
  expect(code, stderr).toBe(0);
  return stdout;
}

export async function json(parts: TemplateStringsArray, ...values: string[]) {
  const { code, stdout, stderr } = await runCli([...argumentsOf(parts, values), "-o", "json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** What the shell would offer at the end of this line. */
export async function completions(line: string) {
  return (await runCli(["__complete", "--", ...line.split(" ")])).stdout.trim().replaceAll("\n", " ");
}

/** Runs the CLI as a process of its own, for commands that stream or read standard input. */
export function spawnCli(parts: TemplateStringsArray, ...values: string[]) {
  const child = spawn(process.execPath, ["--import", "tsx", "src/main.ts", ...argumentsOf(parts, values)], {
    cwd: packagePath("."),
  });
  const running = { child, stdout: "", stderr: "", code: once(child, "close").then(([code]) => code) };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      running[name] += text;
    });
  }
  onCleanup(() => child.kill());
  return running;
}

export function file(content: string | Uint8Array | object, name = "file.yaml") {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content));
  return path;
}
