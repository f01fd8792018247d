import { load } from "js-yaml";
import { expect, test } from "vitest";
import { ALERTS, runbookAnchor } from "../../../src/core/alerts/table.ts";
import { textOf } from "../../docs/pages.ts";

const rules = load(textOf("deploy/monitoring/alerts.yaml")).groups.flatMap((group) => group.rules);
const ofOneCause = rules.filter(({ labels }) => labels.cause);
const ofMany = rules.filter(({ labels }) => !labels.cause);

test.each(ofOneCause)("$alert has the severity, command and runbook entry of its row", ({ labels, annotations }) => {
  const { severity, command } = ALERTS[labels.cause];
  expect([labels.severity, annotations.command]).toEqual([severity.toLowerCase(), `fleetmedic ${command}`]);
  expect(annotations.runbook_url).toMatch(new RegExp(`fleetmedic_runbook_info.*#${runbookAnchor(labels.cause)}$`));
});

test("each alert that asks for a person has exactly one rule, of its severity", () => {
  for (const [name, { severity }] of Object.entries(ALERTS).filter(([, row]) => row.severity !== "INFO")) {
    const covering = ofMany.filter(({ expr }) => {
      const [, selected, leftOut] = /severity="(\w+)",cause!~"(.*?)"/.exec(expr)!;
      return selected === severity.toLowerCase() && !leftOut.split("|").includes(name);
    });
    const all = [...covering, ...ofOneCause.filter(({ labels }) => labels.cause === name)];
    expect(
      all.map(({ labels }) => labels.severity),
      name,
    ).toEqual([severity.toLowerCase()]);
  }
});
