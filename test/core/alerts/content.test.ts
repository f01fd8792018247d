import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildProgram } from "../../../src/cli/program.ts";
import { guidanceFor } from "../../../src/core/alerts/guidance.ts";
import { alertLabels } from "../../../src/core/alerts/labels.ts";
import { ALERTS } from "../../../src/core/alerts/table.ts";
import { RESOURCES } from "../../../src/cli/resources/index.ts";

/** An alert whose every fact is this text. */
function about(text: string) {
  const cluster = { name: text, namespace: "ns", labels: { "fleetmedic/management": "eu" } };
  const details = new Proxy({}, { get: () => text });
  return { facts: { type: "MACHINE_HELD", severity: "WARNING", cluster, machine: text }, remediationId: text, details };
}

/** The words that a real shell makes of each line. */
function wordsOf(lines: string[]): string[][] {
  const script = `fleetmedic() { printf '%s\\0' "$@"; echo; }\n${lines.join("\n")}`;
  const printed = execFileSync("bash", [], { input: script, encoding: "utf8" });
  return printed
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\0").slice(0, -1));
}

/** The command that the CLI would run for these words. Throws if it would refuse them. */
function parsed(words: string[]) {
  const program = buildProgram();
  const stop = new Error("Nothing is run.");
  let found;
  program.hook("preAction", (_, command) => {
    found = command;
    throw stop;
  });
  expect(() => program.parse(words, { from: "user" })).toThrow(stop);
  return found;
}

describe("an alert's commands", () => {
  it.each(Object.entries(ALERTS))("of %s are filled in, and the CLI takes them", (name, traits) => {
    const { command, nextCommand } = guidanceFor(name, about("it's a name"), "");
    const templates = [traits.command, traits.afterwards ?? []].flat();
    const lines = wordsOf([command, nextCommand ?? []].flat());
    expect(lines.map((words) => words.length)).toEqual(templates.map((template) => template.split(" ").length));
    for (const [index, words] of lines.entries()) {
      expect(words.join(" ")).not.toMatch(/[A-Z]{2}/);
      expect(words[0]).toBe(templates[index].split(" ")[0]);
      const found = parsed(words);
      if (found.name() !== "get") continue;
      const given = Object.keys(found.opts()).filter((option) => found.getOptionValueSource(option) === "cli");
      const { filters } = RESOURCES.find(({ names }) => names.includes(words[1]));
      expect([...filters, "output"]).toEqual(expect.arrayContaining(given));
    }
  });

  it("keep users' text as text", () => {
    const pieces = fc.constantFrom(
      "a",
      " ",
      "'",
      '"',
      "\\",
      "$HOME",
      "`echo x`",
      "$(echo x)",
      ";",
      "*",
      "~",
      "!",
      "#",
      "-",
      "{a,b}",
      "CLUSTER",
      "$&",
      "é",
    );
    const texts = fc.sample(fc.string({ unit: pieces, minLength: 1 }), { seed: 1, numRuns: 300 });
    expect(wordsOf(texts.map((text) => guidanceFor("MachineHeld", about(text), "").command))).toEqual(
      texts.map((text) => ["explain", `machine/${text}`, `--cluster=eu/ns/${text}`]),
    );
  });

  it.each(["--help", "a\nb", "a\u202eb", "x".repeat(600), ""])("are not made of %j", (text) => {
    expect(guidanceFor("RolloutHalted", about(text), "").command).toBe("fleetmedic get attention");
  });
});

it("gives a cluster's labels names that Alertmanager takes, and that cannot steer the alert", () => {
  const labels = { severity: "none", "a.b/c": "1", "a-b.c": "2", "fleetmedic/management": "eu" };
  const facts = { name: "Outage", type: "OUTAGE_STARTED", severity: "CRITICAL", zone: "b" };
  expect(alertLabels({ ...facts, cluster: { name: "one", namespace: "", labels } }, "key")).toEqual({
    alertname: "FleetmedicOutageStarted",
    cause: "Outage",
    severity: "critical",
    fleetmedic_alert: "key",
    management_cluster: "eu",
    cluster: "one",
    zone: "b",
    label_a_b_c: "2",
    label_a_b_c_2: "1",
    label_severity: "none",
  });
});
