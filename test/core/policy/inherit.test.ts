import { describe, expect, it } from "vitest";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { compilePolicy } from "../../../src/core/policy/compile.ts";
import { governingPolicies } from "../../../src/core/policy/govern.ts";
import { machineFacts, REBOOT } from "../facts.ts";
import { family, resolve, rule, rules } from "./family.ts";

const BASE: PolicySpec = { presets: ["cluster-api"] };
const childOf = (base: PolicySpec, child: PolicySpec) => family({ child: { extends: "base", ...child }, base })[0];
const breaches = (base: PolicySpec, child: PolicySpec) =>
  resolve({ base, child: { extends: "base", ...child } }).problems.map(({ field }) => field);

describe("a child's rule", () => {
  it.each([
    [
      "on another condition adds",
      rule("DiskPressure", "True", 9),
      "DiskPressure=True 9, Ready=False 300, Ready=Unknown 300",
    ],
    ["on one status replaces only that", rule("Ready", "False", 900), "Ready=False 900, Ready=Unknown 300"],
    ["on both statuses replaces both", { type: "Ready", statusNot: "True", timeoutSeconds: 900 }, "Ready!=True 900"],
    [
      "that is narrower adds",
      rule("Ready", "False", 9, { reasons: ["X"] }),
      "Ready=False (reason X) 9, Ready=False 300, Ready=Unknown 300",
    ],
    [
      "that alerts early adds",
      rule("Ready", "False", 9, { alertOnly: true }),
      "Ready=False 9, Ready=False 300, Ready=Unknown 300",
    ],
  ])("%s", (_, own, expected) => {
    const { ruleSet } = compilePolicy(childOf(BASE, rules(own)));
    expect(ruleSet.rules.map(({ label, timeoutSeconds }) => `${label} ${timeoutSeconds}`).join(", ")).toBe(expected);
  });
});

describe("a child", () => {
  it("takes each setting that it does not give, and a template replaces the base's steps", () => {
    const selector = { matchLabels: { pool: "a" } };
    const brakes = { chain: { retryLimit: 1, backoffSeconds: 5 } };
    const base: PolicySpec = {
      selector,
      priority: 3,
      remediation: { maxInFlight: 2, steps: [{ action: "Cordon" }], brakes },
    };
    const child = childOf(base, {
      remediation: { templateRef: REBOOT.templateRef, brakes: { chain: { backoffSeconds: 7 } } },
    });
    expect(child.spec).toMatchObject({ selector, priority: 3 });
    expect(compilePolicy(child).settings).toMatchObject({
      maxInFlight: 2,
      steps: [{ action: "Template" }],
      brakes: { chain: { retryLimit: 1, backoffSeconds: 7 } },
    });
  });

  it("governs in its base's place whatever its priority, and ties with a sibling", () => {
    const governing = (specs: Record<string, PolicySpec>) =>
      governingPolicies(family(specs), machineFacts("m"), null).map(({ name }) => name);
    const child = { extends: "base" };
    expect(governing({ base: { priority: 9 }, child })).toEqual(["child"]);
    expect(governing({ base: { priority: 9 }, child: { ...child, priority: 0 }, other: { priority: 5 } })).toEqual([
      "child",
    ]);
    expect(governing({ base: {}, child, other: { priority: 5 } })).toEqual(["other"]);
    expect(governing({ base: {}, child, sibling: child })).toEqual(["child", "sibling"]);
  });

  it("may have five bases above it, but not six, and none may be itself", () => {
    const chain = (length: number) =>
      Object.fromEntries(
        Array.from({ length }, (_, index) => [`p${index}`, index ? { extends: `p${index - 1}` } : {}]),
      );
    expect(resolve(chain(6)).problems).toEqual([]);
    expect(resolve(chain(7)).problems).toMatchObject([{ name: "p6", message: expect.stringContaining("more than 5") }]);
    expect(resolve({ a: { extends: "a" } }).problems[0].message).toContain("a extends a");
  });

  it("is refused in a chain of any length, without running out of stack", () => {
    const specs = Array.from({ length: 1000 }, (_, index) => [`p${index}`, { extends: `p${(index + 1) % 1000}` }]);
    const { resolved, problems } = resolve(Object.fromEntries(specs));
    expect(resolved.size).toBe(0);
    expect(problems[0].message.length).toBeLessThan(300);
  });
});

describe("a lock", () => {
  const expression = (source: string) => ({
    checks: { unhealthyExpressions: [{ name: "old", expression: source, timeoutSeconds: 60 }] },
  });
  const remediation = (fields: object) => ({ remediation: fields });

  it.each<[string, PolicySpec, PolicySpec, PolicySpec]>([
    ["checks.unhealthyNodeConditions[0]", BASE, rules(rule("Ready", "False", 301)), rules(rule("Ready", "False", 299))],
    [
      "checks.unhealthyNodeConditions[0]",
      BASE,
      rules(rule("Ready", "False", 300, { alertOnly: true })),
      rules(rule("Ready", "False", 300)),
    ],
    [
      "checks.unhealthyExpressions[0]",
      expression("node.unschedulable"),
      expression("false"),
      expression("node.unschedulable"),
    ],
    [
      "checks.nodeStartupTimeoutSeconds",
      BASE,
      { checks: { nodeStartupTimeoutSeconds: 0 } },
      { checks: { nodeStartupTimeoutSeconds: 599 } },
    ],
    [
      "remediation.brakes.zoneOutage.percent",
      {},
      remediation({ brakes: { zoneOutage: { percent: 61 } } }),
      remediation({ brakes: { zoneOutage: { percent: 59 } } }),
    ],
    [
      "remediation.maxInFlight",
      remediation({ maxInFlight: 2 }),
      remediation({ maxInFlight: 3 }),
      remediation({ maxInFlight: 1 }),
    ],
    ["delivery", {}, { delivery: "Native" }, { delivery: "Direct" }],
  ])("names spec.%s where a child weakens it, and not otherwise", (field, base, weaker, stricter) => {
    const locked: PolicySpec = { ...base, locks: { rules: ["*"], brakes: ["*"] } };
    expect(breaches(locked, weaker)).toEqual([`spec.${field}`]);
    expect(breaches(locked, stricter)).toEqual([]);
    expect(breaches(base, weaker)).toEqual([]);
  });

  it("on a rule that the policy lacks is refused", () => {
    expect(resolve({ base: { ...BASE, locks: { rules: ["Redy"] } } }).problems).toMatchObject([
      { field: "spec.locks.rules[0]", fix: expect.stringContaining("Ready") },
    ]);
  });
});
