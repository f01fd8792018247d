import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { secondsFor } from "../measure.ts";
import type { Figure } from "../report.ts";
import { POLICY, type Service } from "../service.ts";
import { anyOf, type Scene } from "./scene.ts";

const LISTS = `attention machines hosts clusters registrations incidents signals remediations approvals holds policies
  budgets modes sources presets classes advice rollouts replays deliveries class-deliveries events alerts audit tokens
  receivers receiver-deliveries workers`.split(/\s+/);

/** From the start of the CLI's process to its end. The words in capitals are filled in. */
const COMMANDS = `--version; status; whoami; doctor; ${LISTS.map((list) => `get ${list}`).join("; ")}; explain SICK;
  explain cluster/CLUSTER; history MACHINE; history MACHINE --timeline; wait MACHINE --for healthy,unhealthy,suspect;
  statistics joins; statistics conditions -c CLUSTER --since 30d; report --since 30d --by cause; guard status;
  hold cluster/CLUSTER --reason bench; release cluster/CLUSTER; repair SICK --reason bench --dry-run;
  label cluster CLUSTER tier=gold; mode cluster CLUSTER observe; poll cluster CLUSTER 60s; diff -f FILE; apply -f FILE;
  policy versions workers; policy show workers 1; policy values workers 1; policy diff workers 1 2; policy clusters workers;
  policy export workers; policy rollback workers --to-version 1; rollout start -f FILE --waves 1,100% --soak 10m;
  rollout status workers; rollout abort workers; replay -f FILE -l team=t1 --since 1h; convert -f FILE; schema;
  token create bench --role viewer; token revoke bench; cluster remove CLUSTER --dry-run; unregister bench --dry-run`;

async function timed(service: Service, what: string, args: string[], limit?: number): Promise<Figure> {
  return { what: `fleetmedic ${what}`, unit: "s", value: await secondsFor(() => service.cli(args)), limit };
}

async function* inFolder(work: (folder: string) => AsyncGenerator<Figure>): AsyncGenerator<Figure> {
  const folder = mkdtempSync(join(tmpdir(), "fleetmedic-bench-"));
  try {
    yield* work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function timeCommands(service: Service, { victims, failing }: Scene): AsyncGenerator<Figure> {
  return inFolder(async function* (folder) {
    const file = join(folder, "policy.json");
    const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 280 }] };
    writeFileSync(file, JSON.stringify({ ...POLICY, spec: { ...POLICY.spec, checks } }));
    const { cluster, node } = anyOf(victims);
    const values: Record<string, string> = { FILE: file, CLUSTER: cluster, MACHINE: node, SICK: anyOf(failing).node };
    for (const command of COMMANDS.split(/;\s+/)) {
      const args = command.split(" ").map((word) => word.replace(/[A-Z]{4,}/, (name) => values[name] ?? name));
      yield timed(service, command, args);
    }
  });
}

export async function* timeGuard(service: Service): AsyncGenerator<Figure> {
  const selected = ["-l", "checked=true"];
  yield timed(service, "guard on, for a tenth of the clusters", ["guard", "on", ...selected, "--no-watchdog"], 30);
  yield timed(service, "guard off, for the same", ["guard", "off", ...selected, "--yes"]);
}

export function timeBackup(service: Service): AsyncGenerator<Figure> {
  return inFolder(async function* (folder) {
    const file = join(folder, "backup");
    yield timed(service, "backup", ["backup", file]);
    yield { what: "Its file", unit: "MiB", value: statSync(file).size / 2 ** 20 };
    const seconds = await secondsFor(() =>
      service.cli(["restore", file], { FLEETMEDIC_DATA_DIR: join(folder, "data") }),
    );
    yield { what: "fleetmedic restore", unit: "s", value: seconds };
  });
}
