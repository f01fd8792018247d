import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { parse, validate } from "graphql";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseAllDocuments } from "yaml";
import { buildSchema } from "../../graphql/schema.ts";
import { serviceToken, serviceUrl } from "../../src/cli/endpoint.ts";
import * as generated from "../../src/cli/generated/operations.ts";
import { buildProgram } from "../../src/cli/program.ts";
import { neutralise, paint } from "../../src/cli/terminal.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { cli, file, json, output, pointAt, runCli, spawnCli } from "./support.ts";

afterEach(() => vi.unstubAllEnvs());

const CHECK = `apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
metadata: { name: "\${CLUSTER_NAME}-workers" }
spec:
  clusterName: \${CLUSTER_NAME}
  selector: { matchLabels: { pool: a } }
  unhealthyConditions: [{ type: Ready, status: "false", timeout: 5m }]
`;

describe("convert", () => {
  test("prints policies and warnings as one JSON value", async () => {
    const { code, stdout, stderr } = await cli`convert -f ${file(CHECK)} --set CLUSTER_NAME=one -o json`;
    expect([code, stderr]).toEqual([0, ""]);
    expect(JSON.parse(stdout)).toEqual({
      policies: [
        {
          apiVersion: "fleetmedic/v1",
          kind: "HealthPolicy",
          metadata: { name: "one-workers" },
          spec: {
            clusterSelector: { matchLabels: { "fleetmedic/cluster": "one" } },
            selector: { matchLabels: { pool: "a" } },
            checks: { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 300 }] },
          },
        },
      ],
      warnings: [expect.stringMatching(/file.yaml:7: .*never matches "false"/)],
    });
  });

  test("prints YAML that it can turn back", async () => {
    const policies = await output`convert -f ${file(CHECK)} --set CLUSTER_NAME=one`;
    const [check] = parseAllDocuments(await output`convert -f ${file(policies)} --to v1beta1`);
    expect(check?.toJS().spec).toMatchObject({
      clusterName: "one",
      unhealthyConditions: [{ status: "False", timeout: "5m" }],
    });
  });

  test("exports nothing where a rule would be lost, unless told to go on", async () => {
    const checks = { unhealthyNodeTaints: [{ key: "bad", timeoutSeconds: 0 }] };
    const policy = file({
      apiVersion: "fleetmedic/v1",
      kind: "HealthPolicy",
      metadata: { name: "p" },
      spec: { checks },
    });
    expect(await cli`convert -f ${policy} --to v1beta2`).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/p: spec.checks.unhealthyNodeTaints[^]*--allow-lost-rules/),
    });
    expect(await output`convert -f ${policy} --to v1beta2 --allow-lost-rules`).toContain("kind: MachineHealthCheck");
  });

  test("takes folders and repeated files, in order", async () => {
    const named = (name: string) => CHECK.replaceAll("${CLUSTER_NAME}", name);
    const folder = dirname(file(named("b"), "b.YML"));
    writeFileSync(join(folder, "a.yaml"), named("a"));
    writeFileSync(join(folder, "notes.txt"), "[");
    mkdirSync(join(folder, "below"));
    const { policies } = await json`convert -f ${file(named("c"))} -f ${folder}`;
    expect(policies.map(({ metadata }) => metadata.name)).toEqual(["c-workers", "a-workers", "b-workers"]);
  });

  test("as a process, reads standard input and exits 2 with nothing on standard output", async () => {
    const running = spawnCli`convert -f - -o json`;
    running.child.stdin.end(CHECK);
    expect([await running.code, running.stdout]).toEqual([2, ""]);
    expect(running.stderr).toContain(
      "standard input:5: spec.clusterName: needs the variable CLUSTER_NAME. Pass --set CLUSTER_NAME=VALUE.",
    );
  });
});

test.each([
  ["convert", /required option/],
  ["convert -f /no/such/file", /Cannot read \/no\/such\/file: there is no such file/],
  ["convert -f x --set X", /NAME=VALUE/],
  ["convert -f x -o xml", /json, yaml/],
  ["aply", /Did you mean apply/],
  ["get machnes", /Did you mean machines/],
  ["get budgets -l a=b", /--selector does not apply to budgets/],
  ["get machines --state sick", /"sick" is not one of unhealthy/],
  ["get events --since 2026-02-30T00:00:00Z", /Write how long ago/],
  ["hold fleet --reason x --for 10", /Write a duration/],
  ["hold fleet --reason x -c one", /write cluster\/one/],
  ["hold one --reason x", /Write fleet, -l SELECTOR, cluster\/NAME/],
  ["hold pool/gpu --reason x", /--cluster/],
  ["poll cluster one often", /Write a duration/],
  ["mode registration eu inherit", /Only a cluster can inherit/],
  ["label cluster one env", /KEY=VALUE/],
  ["wait m0 --for happy", /never "happy"/],
  ["register eu", /--kubeconfig/],
  ["rollout start -f x --waves 1,half", /Cannot read the wave "half"/],
])("`%s` is bad usage", async (line, message) => {
  expect(await runCli(line.split(" "))).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

describe("finding the service", () => {
  async function standIn(listener: RequestListener) {
    const server = createServer(listener).listen(0, "127.0.0.1");
    await once(server, "listening");
    onCleanup(() => server.close());
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  test("follows the settings that serve reads", () => {
    expect(serviceUrl({})).toBe("http://127.0.0.1:4000");
    expect(serviceUrl({ FLEETMEDIC_HOST: "::1", FLEETMEDIC_PORT: "5", FLEETMEDIC_TLS_CERT_FILE: "c" })).toBe(
      "https://[::1]:5",
    );
    expect(serviceUrl({ FLEETMEDIC_URL: "https://example.com/fleet/graphql" })).toBe("https://example.com/fleet");
    expect(() => serviceUrl({ FLEETMEDIC_URL: "localhost:4000" })).toThrow(/must be an address/);
  });

  test("offers this machine's admin token to this machine only", () => {
    const FLEETMEDIC_DATA_DIR = dirname(file("secret\n", "admin-token"));
    expect(serviceToken({ FLEETMEDIC_DATA_DIR })).toBe("secret");
    expect(serviceToken({ FLEETMEDIC_DATA_DIR, FLEETMEDIC_URL: "http://localhost:1" })).toBe("secret");
    expect(() => serviceToken({ FLEETMEDIC_DATA_DIR, FLEETMEDIC_URL: "https://example.com" })).toThrow(
      /Set FLEETMEDIC_TOKEN/,
    );
    expect(() => serviceToken({ FLEETMEDIC_DATA_DIR: temporaryFolder() })).toThrow(/fleetmedic serve/);
  });

  test.each(["status", "watch", "wait m0 --for healthy"])("`%s` exits 3 where nothing listens", async (line) => {
    pointAt({ url: `http://127.0.0.1:${await freePort()}`, token: "t" });
    expect(await runCli(line.split(" "))).toEqual({
      code: 3,
      stdout: "",
      stderr: expect.stringMatching(/Cannot reach the service.*fleetmedic serve/),
    });
  });

  test("exits 3 where something else answers, and follows no redirect", async () => {
    const paths: unknown[] = [];
    const url = await standIn((request, response) => {
      paths.push(request.url);
      response.writeHead(307, { location: "/login" }).end("<html>");
    });
    pointAt({ url, token: "t" });
    expect(await cli`whoami`).toMatchObject({ code: 3, stderr: expect.stringContaining("HTTP 307") });
    expect(paths).toEqual(["/graphql"]);
  });
});

describe("the terminal", () => {
  test("is never driven by text", () => {
    expect(neutralise("a\u001b[2J\u009b\u202eb\nc\rd é")).toBe("a\\u001b[2J\\u009b\\u202eb c\\u000dd é");
  });

  test("gets colour unless NO_COLOR is set, and a pipe gets none", () => {
    const terminal = { isTTY: true };
    vi.stubEnv("TERM", "xterm");
    vi.stubEnv("NO_COLOR", "");
    expect(paint("red", "x", terminal)).toBe("\u001b[31mx\u001b[39m");
    expect(paint("red", "x", { isTTY: false })).toBe("x");
    vi.stubEnv("NO_COLOR", "1");
    expect(paint("red", "x", terminal)).toBe("x");
  });
});

describe("examples", () => {
  const everyCommand = (command: Command): Command[] => [command, ...command.commands.flatMap(everyCommand)];

  function expectUsable(line: string) {
    const words = [
      ...line
        .slice(line.indexOf("fleetmedic "))
        .split(/ [>|#] |\)$/)[0]!
        .matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g),
    ];
    const program = buildProgram();
    for (const command of everyCommand(program)) {
      command.configureOutput({ writeErr: () => {} });
      if (command.commands.length === 0) command.action(() => {});
    }
    expect(
      () =>
        program.parse(
          words.slice(1).map((word) => word[1] ?? word[2] ?? word[0]),
          { from: "user" },
        ),
      line,
    ).not.toThrow();
  }

  test("are in every command's help, and parse", async () => {
    for (const name of buildProgram()
      .commands.map((command) => command.name())
      .filter((name) => name !== "__complete")) {
      const lines =
        (await output`${name} --help`)
          .split("Examples:\n")[1]
          ?.split("\n")
          .filter((line) => line.includes("fleetmedic ")) ?? [];
      expect(lines.length, name).toBeGreaterThan(0);
      for (const line of lines) expectUsable(line);
    }
  });

  test.each(["cli.md", "importing.md"])("in %s parse", (page) => {
    const blocks = [...readFileSync(packagePath("docs", page), "utf8").matchAll(/^```sh\n(.*?)^```/gms)];
    const lines = blocks.flatMap(([, block]) => block!.split("\n")).filter((line) => line.includes("fleetmedic "));
    expect(lines.length).toBeGreaterThan(3);
    for (const line of lines) expectUsable(line);
  });
});

test("every released command and option is still there", () => {
  const released = readFileSync(packagePath("test/cli/released-options.txt"), "utf8").trim().split("\n");
  const missing = released.flatMap((line) => {
    const [path, flags] = line.split(":").map((part) => part.trim().split(" ").filter(Boolean));
    const command = path.reduce<Command | undefined>(
      (parent, name) => parent?.commands.find((one) => one.name() === name),
      buildProgram(),
    );
    const present = command?.options.flatMap(({ short, long }) => [short, long]);
    return present ? flags.filter((flag) => !present.includes(flag)).map((flag) => `${path.join(" ")} ${flag}`) : line;
  });
  expect(missing).toEqual([]);
});

describe("the operations", () => {
  const schema = buildSchema();
  const operations = Object.entries(generated).flatMap(([name, value]) =>
    "text" in value ? [{ name, text: value.text }] : [],
  );

  test("are valid against the schema", () => {
    expect(operations.length).toBeGreaterThan(50);
    expect(
      operations.flatMap(({ name, text }) => validate(schema, parse(text)).map((error) => `${name}: ${error.message}`)),
    ).toEqual([]);
  });

  test("cover every mutation, and each is used by a command", () => {
    const mutations = Object.keys(schema.getMutationType()?.getFields() ?? {});
    expect(
      mutations.filter((mutation) => !operations.some(({ text }) => text.includes(`result: ${mutation}(`))),
    ).toEqual([]);
    const sources = readdirSync(packagePath("src/cli"), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts") && !name.startsWith("generated"))
      .map((name) => readFileSync(packagePath("src/cli", name), "utf8"))
      .join("\n");
    expect(operations.map(({ name }) => name).filter((name) => !new RegExp(`\\b${name}\\b`).test(sources))).toEqual([]);
  });
});
