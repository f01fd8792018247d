// validation.jsonl holds what kube-apiserver and Cluster API's webhook answered to each MachineHealthCheck.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { validatePolicySpec, validateSelector } from "../../src/manifests/validate.ts";
import { object, policyText, read } from "./helpers.ts";

const cases = readFileSync(new URL("validation.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const AT_MOST = "spec.remediation.triggerIf.unhealthyLessThanOrEqualTo";
const rule = (status: string) => ({
  checks: { unhealthyNodeConditions: [{ type: "Ready", status, timeoutSeconds: 300 }] },
});

const ACCEPTED_HERE: Record<string, { spec?: object; warning?: RegExp }> = {
  "empty-checks": {},
  "empty-node-conditions": {},
  "empty-remediation": {},
  "empty-trigger": {},
  "node-status-boolean": { spec: rule("False") },
  "node-status-lower-case": { spec: rule("False"), warning: /never matches "false"/ },
  "node-status-made-up": { spec: rule("Broken"), warning: /can never match/ },
  "at-most-'3'": { spec: { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 3 } } } },
  "selector-empty": { warning: /selects every Machine/ },
  "v1beta1-field": {
    spec: { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "40%" } } },
    warning: /maxUnhealthy.*would not accept/,
  },
};

const REFUSED_HERE: Record<string, string> = {
  "at-most--1": AT_MOST,
  "at-most-'-5%'": AT_MOST,
  "range-[5-3]": "spec.remediation.triggerIf.unhealthyInRange",
};

describe("Cluster API's answers", () => {
  const agreed = cases.filter(({ name }) => !(name in ACCEPTED_HERE) && !(name in REFUSED_HERE));

  test("every case is covered", () => {
    expect(agreed.length + Object.keys({ ...ACCEPTED_HERE, ...REFUSED_HERE }).length).toBe(65);
    expect(cases).toHaveLength(65);
  });

  test.each(agreed.filter((one) => one.expect.accepted))("accepts $name unchanged", ({ object }) => {
    const { clusterName: _name, ...settings } = object.spec;
    const { specs, errorText, warningText } = read(object);
    expect([errorText, warningText]).toEqual([[], []]);
    expect(specs).toEqual([{ clusterSelector: expect.anything(), ...settings }]);
    expect(validatePolicySpec(settings)).toEqual({ kind: "valid", spec: settings, warnings: [] });
  });

  test.each(agreed.filter((one) => !one.expect.accepted))(
    "refuses $name, naming the field",
    ({ object, expect: { field = "spec" } }) => {
      const { errors, policies } = read(object);
      expect(errors.map((error) => error.field?.slice(0, field.length))).toEqual([field]);
      expect(policies).toEqual([]);
    },
  );

  test.each(Object.entries(ACCEPTED_HERE))("accepts %s, whose meaning is plain", (name, { spec = {}, warning }) => {
    const { specs, warningText } = read(cases.find((one) => one.name === name).object);
    expect(specs).toMatchObject([spec]);
    expect(warningText.join("\n")).toMatch(warning ?? /^$/);
  });

  test.each(Object.entries(REFUSED_HERE))("refuses %s, which would never remediate", (name, field) => {
    expect(read(cases.find((one) => one.name === name).object).errors).toMatchObject([{ field }]);
  });
});

describe("a HealthPolicy", () => {
  test("gets all its errors at once, each with its line and field", () => {
    const { errors, policies } = read(
      policyText(`priority: high
delivery: native
clusterClass: { name: standard }
checks:
  unhealthyNodeConditions:
    - { type: Ready, status: "False", statusNot: "True", timeoutSeconds: 5m }
    - { type: Ready, statusNot: Ture, timeoutSeconds: 600, withinSeconds: 600 }
  unhealthyExpressions:
    - { name: a, expression: "node.(", timeoutSeconds: 0 }
    - { name: a, expression: "true", timeoutSeconds: 0 }
remediation:
  maxInflight: 2
  steps: [{ action: Replace }, { action: Reboot }]
  maintenance: { timeZone: Mars/Olympus, windows: [{ start: "25:00", end: "02:00", days: [Monday] }] }`),
    );
    const rules = "spec.checks.unhealthyNodeConditions";
    expect(errors.map(({ line, field }) => `${line} ${field}`).toSorted()).toEqual(
      [
        "5 spec.priority",
        "6 spec.delivery",
        "7 spec.clusterClass",
        `10 ${rules}[0].timeoutSeconds`,
        `10 ${rules}[0].statusNot`,
        `11 ${rules}[1].statusNot`,
        `11 ${rules}[1].withinSeconds`,
        "13 spec.checks.unhealthyExpressions[0].expression",
        "14 spec.checks.unhealthyExpressions[1].name",
        "16 spec.remediation.maxInflight",
        "17 spec.remediation.steps[1]",
        "17 spec.remediation.steps[1].action",
        "18 spec.remediation.maintenance.timeZone",
        "18 spec.remediation.maintenance.windows[0].days[0]",
        "18 spec.remediation.maintenance.windows[0].start",
      ].toSorted(),
    );
    expect(errors.map(({ fix }) => fix)).toEqual(
      expect.arrayContaining(["Did you mean Native?", "Write 300.", "Did you mean True?", "Did you mean maxInFlight?"]),
    );
    expect(policies).toEqual([]);
  });

  test.each([
    ["triggerIf: { unhealthyInRange: '[1-2]' }", "It belongs under remediation: check its indentation."],
    ["checks:\n  remediation: {}", "It is indented too far."],
    ["selector:\nmatchLabels: { a: b }", expect.stringMatching(/It belongs under (clusterS|s)elector/)],
    ["remediation:\n  steps: [{ action: Cordon, taint: {} }]", "Remove it, or change the action."],
    ["maxUnhealty: 3", "Did you mean maxUnhealthy?"],
    ["checks:\n  unhealthyNodeConditions: { type: Ready }", 'Start each item with "- ".'],
    ["selector: { matchLabels: { control-plane: } }", 'Write "" for a label whose value is empty.'],
    ["remediation: { zzz: 1 }", expect.stringContaining("The fields here are triggerIf, maxInFlight")],
  ])("with %j is told the likely fix", (spec, fix) => {
    expect(read(policyText(spec)).errors).toMatchObject([{ fix }]);
  });

  test.each([
    ["a setting outside spec", `${policyText("priority: 1")}checks: {}\n`, "checks"],
    ["a setting inside metadata", policyText("priority: 1", "p, selector: {}"), "metadata.selector"],
    ["no spec", policyText(""), "spec"],
    [
      "a number for an expression",
      policyText("checks: { unhealthyExpressions: [{ name: a, expression: 1, timeoutSeconds: 0 }] }"),
      "spec.checks.unhealthyExpressions[0].expression",
    ],
    ["a bad name", policyText("priority: 1", "Workers"), "metadata.name"],
    ["a wrong version", policyText("priority: 1").replace("/v1", "/v2"), "apiVersion"],
    ["a wrong group", policyText("priority: 1").replace("fleetmedic/", "fleetmedic.io/"), "apiVersion"],
    ["a misspelt kind", policyText("priority: 1").replace("HealthPolicy", "Healthpolicy"), "kind"],
    [
      "a label that a record would lose",
      policyText("selector: { matchLabels: { __proto__: x } }"),
      "spec.selector.matchLabels.__proto__",
    ],
    ["a number that Kubernetes reads as octal", policyText("priority: 010"), "spec.priority"],
    [
      "text that cannot be stored",
      policyText('checks: { unhealthyNodeConditions: [{ type: "a\\0", status: "True", timeoutSeconds: 0 }] }'),
      "spec.checks.unhealthyNodeConditions[0].type",
    ],
    [
      "one setting under two names",
      policyText("maxUnhealthy: 1\nremediation: { triggerIf: { unhealthyLessThanOrEqualTo: 2 } }"),
      "spec.maxUnhealthy",
    ],
    ["a name used twice", `${policyText("priority: 1")}---\n${policyText("priority: 2")}`, "metadata.name"],
  ])("with %s is refused", (_what, text, field) => {
    expect(read(text).errors).toMatchObject([{ field }]);
  });

  test("with a blank selector is warned that it selects everything", () => {
    expect(read(policyText("clusterSelector:\n  matchLabels:")).warningText).toEqual([
      expect.stringMatching(/:5: spec.clusterSelector: is blank, so it selects every cluster/),
    ]);
    expect(read(policyText("clusterSelector: {}")).warningText).toEqual([]);
  });

  test("with a blank field is warned, or refused where that would widen a rule", () => {
    const rules = (field: string) =>
      `checks: { unhealthyNodeConditions: [{ type: A, status: "True", timeoutSeconds: 0, ${field}: }] }`;
    expect(read(policyText("priority:"))).toMatchObject({ specs: [{}], warnings: [{ field: "spec.priority" }] });
    for (const field of ["messageContains", "reasons", "alertOnly"]) {
      expect(read(policyText(rules(field))).errorText).toEqual([expect.stringContaining(`${field}: is blank`)]);
    }
  });

  test("with an error keeps its valid neighbours from being returned", () => {
    expect(read(`${policyText("priority: 1", "good")}---\n${policyText("priority: x", "bad")}`).policies).toEqual([]);
  });
});

test("parsed values are validated without being changed", () => {
  const spec = Object.freeze({ maxUnhealthy: "2", checks: Object.freeze({ nodeStartupTimeoutSeconds: null }) });
  expect(validatePolicySpec(spec)).toMatchObject({
    spec: { checks: {}, remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 2 } } },
  });
  expect(validatePolicySpec([])).toMatchObject({ errors: [{ field: "spec", message: "must be a map, not a list" }] });
  expect(validateSelector({ matchLabel: {} })).toMatchObject({ errors: [{ fix: "Did you mean matchLabels?" }] });
});

test("a RemediationBudget needs a limit and a window that is not empty", () => {
  const budget = (spec: object) => read(object("fleetmedic/v1", "RemediationBudget", spec));
  expect(budget({ limit: "1%", minimum: 10 }).budgets).toMatchObject([{ spec: { limit: "1%", minimum: 10 } }]);
  expect(budget({ windowSeconds: 0 }).errors).toMatchObject([{ field: "spec.limit" }, { field: "spec.windowSeconds" }]);
});
