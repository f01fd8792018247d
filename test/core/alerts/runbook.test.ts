import { expect, test } from "vitest";
import { ALERTS, runbookAnchor } from "../../../src/core/alerts/table.ts";
import { textOf } from "../../docs/pages.ts";

const sections = textOf("docs/runbook.md").split(/^### /m).slice(1);
const entries = new Map(sections.map((text) => [text.split("\n")[0], text.split(/^## /m)[0]]));

test("the runbook has one entry for each alert, and no other", () => {
  expect(new Set(entries.keys())).toEqual(new Set(Object.keys(ALERTS)));
  expect(sections).toHaveLength(entries.size);
});

test.each(Object.entries(ALERTS))("the entry of %s is short, and gives its severity and commands", (name, traits) => {
  const entry = entries.get(name) ?? "";
  expect(runbookAnchor(name)).toMatch(/^[a-z]+$/);
  expect(/^\*\*(\w+)\.\*\*/m.exec(entry)?.[1].toUpperCase()).toBe(traits.severity);
  const commands = [traits.command, traits.afterwards ?? []].flat().map((command) => `fleetmedic ${command}\n`);
  expect(entry).toContain(`\`\`\`sh\n${commands.join("")}`);
  expect(entry.length).toBeLessThan(1200);
});

test("whatever is critical needs attention at once", () => {
  const critical = Object.values(ALERTS).filter(({ severity }) => severity === "CRITICAL");
  expect(new Set(critical.map(({ attentionAfterSeconds }) => attentionAfterSeconds))).toEqual(new Set([0]));
});
