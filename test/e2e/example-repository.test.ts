import { execFile } from "node:child_process";
import { chmodSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../src/config/package-files.ts";
import { folder, writeFiles } from "../cli/repository.ts";
import { json, output, pointAt, runCli } from "../cli/support.ts";
import { startInbox } from "../services/receivers/support.ts";
import { simulator } from "../simulator/support.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const repository = temporaryFolder();
cpSync(packagePath("examples/fleet-repository"), repository, { recursive: true });

function edit(path: string, from: string, to: string) {
  const text = readFileSync(join(repository, path), "utf8");
  expect(text).toContain(from);
  writeFiles(repository, { [path]: text.replace(from, to) });
}

/** Runs a script with a `fleetmedic` that prints its folder and arguments, and exits with `status`. */
async function runScript(name: string, status: number) {
  const bin = folder({ fleetmedic: `#!/bin/sh\npwd\nprintf '%s\\n' "$@"\nexit ${status}\n` });
  chmodSync(join(bin, "fleetmedic"), 0o755);
  const env = { PATH: `${bin}:${process.env.PATH}` };
  return promisify(execFile)(join(repository, "ci", name), ["--set", "SOAK_SECONDS=0"], { env }).then(
    ({ stdout }) => ({ code: 0, stdout }),
    ({ code, stdout }) => ({ code, stdout }),
  );
}

/** The script's own command, run in this process, and the status with which the script then ends. */
async function job(name: string, url: string, token: string, ...more: string[]) {
  const [cwd, ...args] = (await runScript(name, 0)).stdout.trimEnd().split("\n");
  pointAt({ url, token });
  const result = await runCli([...args.map((arg, at) => (args[at - 1] === "-f" ? join(cwd, arg) : arg)), ...more]);
  return { ...result, code: (await runScript(name, result.code)).code };
}

test("the workflow runs the two scripts, each with its own token", () => {
  const { jobs } = parse(readFileSync(join(repository, ".github/workflows/fleetmedic.yaml"), "utf8"));
  expect([jobs.check.steps.at(-1), jobs.apply.steps.at(-1)]).toMatchObject([
    { run: expect.stringMatching(/^ci\/check.sh/), env: { FLEETMEDIC_TOKEN: expect.stringContaining("VIEWER") } },
    { run: expect.stringMatching(/^ci\/apply.sh/), env: { FLEETMEDIC_TOKEN: expect.stringContaining("ADMIN") } },
  ]);
});

test("the example repository is checked, applied, changed and pruned as its CI would", async () => {
  const sim = await simulator({ nodeBytes: 2000, owner: false });
  const teams = { "shop-prod": { team: "shop", repairs: "on" }, "shop-dev": { team: "shop" }, lab: { team: "ml" } };
  for (const [name, labels] of Object.entries(teams)) sim.addCluster({ name, machines: 5, labels });
  const secrets = folder({ "oncall-slack/url": `${(await startInbox()).url}/never-shown` });
  const service = await startService({ env: { FLEETMEDIC_RECEIVER_SECRETS_DIR: secrets } });
  const api = operator(service);
  await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" });
  await api.untilCount({ states: ["UNCHECKED"] }, 15);
  const viewer = (await api.change("tokenCreate", { name: "pull-requests", role: "VIEWER" }, "secret")).secret;
  const check = (...more: string[]) => job("check.sh", service.url, viewer, ...more);
  const merge = (...more: string[]) => job("apply.sh", service.url, service.token, ...more);
  const rollouts = async () => (await json`get rollouts --all`).items;
  const untilShipped = () =>
    until("the rollouts end", async () => (await rollouts()).every(({ state }) => state === "COMPLETED"));

  // The first pull request, with a gate after the first wave so that the rollout is surely under way.
  edit("fleet/platform/base.yaml", "waves: [1, 50%, 100%]", "waves: [{ size: 1, manualGate: true }, 100%]");
  const first = await check("--no-replay");
  expect(first.code, first.stderr).toBe(0);
  expect(first.stdout).toMatch(
    /7 changes.*rolling-out\*\* HealthPolicy `base`.*enforce → observe\*\* `management\/default\/lab`/s,
  );
  expect(first.stdout).not.toContain("never-shown");
  expect((await merge()).code).toBe(0);
  expect((await api.clusters()).map(({ mode }) => mode)).toEqual(["OBSERVE", "OBSERVE", "ENFORCE"]);

  // The same folder during its rollout is no change.
  await until("the first wave ends", async () => (await rollouts())[0].state === "AWAITING_PROMOTION");
  expect((await check()).stdout).toContain("no differences");
  expect((await merge()).stdout).toMatch(/^(\S+ unchanged.*\n){7}/);
  expect(await rollouts()).toHaveLength(1);
  await output`rollout promote base`;
  await untilShipped();
  await api.untilCount({ states: ["HEALTHY"] }, 15);

  // A team cannot slacken what the base locks, and a broken file in its folder fails the check.
  const disk = '{ type: DiskPressure, status: "True", timeoutSeconds: 600 }';
  const slack = '{ type: Ready, status: "False", timeoutSeconds: 3600 }';
  edit("fleet/teams/shop/workers.yaml", disk, slack);
  expect(await check()).toMatchObject({ code: 2, stderr: expect.stringMatching(/shop\/workers.yaml:\d+.*lock/) });
  edit("fleet/teams/shop/workers.yaml", slack, "{ [");
  expect((await check()).code).toBe(2);

  // A harsher rule shows its Machines and its replay, and the merge stops at the gate.
  sim.setCondition("shop-prod", "shop-prod-m1", {
    type: "DiskPressure",
    status: "True",
    ageSeconds: 60,
    message: "@all <b>full</b>",
  });
  await api.untilState("shop-prod-m1", "SUSPECT");
  edit("fleet/teams/shop/workers.yaml", "{ [", disk.replace("600", "0"));
  // A fault that has only just begun waits a moment in case it is spreading, in a replay too.
  const harsh = await until("the replay has the repair", async () => {
    const result = await check();
    expect(result.stdout, result.stderr).toMatch(/### Replay.*\*\*sooner by \w+\*\* `shop-prod\/shop-prod-m1`/s);
    return result;
  });
  expect(harsh.code).toBe(0);
  expect(harsh.stdout).toMatch(/### Machines.*`shop-prod\/shop-prod-m1`: SUSPECT → UNHEALTHY/s);
  expect(harsh.stdout).toContain("--allow-condemned 1");
  expect(harsh.stdout).toContain("@all");
  expect(harsh.stdout.replaceAll(/`.*?`/g, "")).not.toContain("@all");
  expect((await merge()).code).toBe(1);
  edit("fleet/teams/shop/workers.yaml", disk.replace("600", "0"), disk);

  // The base's rule repairs under a team's policy, and only where the mode allows.
  for (const name of ["shop-prod", "shop-dev"]) sim.setCondition(name, `${name}-m0`, LONG_NOT_READY);
  await api.untilHeld("shop-dev-m0", "OBSERVE_ONLY");
  await until("the Machine is marked", () => sim.repairs().length > 0);
  expect(new Set(sim.repairs().map(({ machine }) => machine))).toEqual(new Set(["shop-prod-m0"]));

  // A change to the base takes the team's policy with it in one rollout, and a team that leaves is pruned.
  edit("fleet/platform/base.yaml", "{ size: 1, manualGate: true }", "1");
  edit("fleet/platform/base.yaml", "timeoutSeconds: 300", "timeoutSeconds: 330");
  writeFiles(repository, { "fleet/teams/ml": null });
  expect((await merge()).stdout).toMatch(/base rolling out \(version 2, was 1\).*shop rolling out.*ml archived/s);
  expect(await rollouts()).toHaveLength(2);
  await untilShipped();
  expect(await output`get policies`).toMatch(/^base +2 +2 .*\nshop +2 +2 /m);
  expect((await check()).stdout).toContain("no differences");
}, 240_000);
