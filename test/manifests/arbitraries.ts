import fc from "fast-check";
import { type ConditionRule, PRESET_NAMES, type PolicySpec, WEEKDAYS } from "../../src/core/model/policy.ts";
import { mistakeIn } from "../../src/core/policy/mistakes.ts";

export const SEEDED = { seed: 20_260_101, numRuns: 100 };

// Words that YAML would take for something else, beside ordinary ones.
const word = fc.oneof(
  fc.constantFrom("on", "no", "null", "true", "1.10", "010", "1e3", "0x1f", "2026-01-01"),
  fc.stringMatching(/^[a-z0-9]([a-z0-9._-]{0,8}[a-z0-9])?$/),
);
const labelKey = fc.oneof(
  word,
  word.map((name) => `example.com/${name}`),
);
const labelValue = fc.oneof(word, fc.constant(""));
const name = fc.stringMatching(/^[a-z0-9]{1,8}$/);
const seconds = fc.oneof(fc.nat(4000), fc.nat(2 ** 31 - 1));
const limit = fc.oneof(
  fc.nat(50),
  fc.nat(150).map((percent) => `${percent}%`),
);
const status = fc.constantFrom("True", "False", "Unknown");
const prose = fc.oneof(
  fc.string({ unit: "grapheme", minLength: 1 }),
  fc.constantFrom("${HOME}", "$${x}", "a: b # c", "#@ load", "two\nlines", " edge ", "\u001b[2J", "\u0085\u2028"),
);

const list = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 3 });
const record = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }, ...requiredKeys: (keyof T)[]) =>
  fc.record(model, { requiredKeys, noNullPrototype: true });
/** At least one of the fields. */
const some = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) =>
  record(model).filter((fields) => Object.keys(fields).length > 0);

export const selector = some({
  matchLabels: fc.dictionary(labelKey, labelValue, { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
  matchExpressions: list(
    fc.oneof(
      record(
        { key: labelKey, operator: fc.constantFrom("In", "NotIn"), values: list(labelValue) },
        "key",
        "operator",
        "values",
      ),
      record({ key: labelKey, operator: fc.constantFrom("Exists", "DoesNotExist") }, "key", "operator"),
    ),
  ),
}) as fc.Arbitrary<NonNullable<PolicySpec["selector"]>>;

const templateRef = name.map((templateName) => ({
  apiVersion: "example.com/v1",
  kind: "RebootTemplate",
  name: templateName,
}));
const isSound = (rule: object) =>
  (["Node", "Machine"] as const).every((holder) => mistakeIn(holder, rule as ConditionRule) === null);
const plainRule = (...types: string[]) =>
  record(
    { type: fc.constantFrom(...types), status, timeoutSeconds: seconds },
    "type",
    "status",
    "timeoutSeconds",
  ).filter(isSound);
const triggerIf = some({
  unhealthyLessThanOrEqualTo: limit,
  unhealthyInRange: fc.tuple(fc.nat(9), fc.nat(9)).map(([low, more]) => `[${low}-${low + more}]`),
});
const plainChecks = {
  nodeStartupTimeoutSeconds: seconds.filter((value) => value === 0 || value >= 30),
  unhealthyNodeConditions: list(plainRule("Ready", "e2e.condition")),
  unhealthyMachineConditions: list(plainRule("EtcdPodHealthy", "example.com/Gpu")),
};

/** What Cluster API can express. */
export const plainBlock = record({ checks: some(plainChecks), remediation: some({ triggerIf, templateRef }) });
export const plainWorkerBlock = record(
  { checks: some(plainChecks), remediation: some({ triggerIf, templateRef, maxInFlight: limit }) },
  "checks",
);

const steps = list(
  fc.oneof(
    record({ action: fc.constant("Cordon"), timeoutSeconds: seconds }, "action"),
    record(
      {
        action: fc.constant("Taint"),
        taint: record({ key: labelKey, value: labelValue, effect: fc.constant("NoSchedule") }, "key", "effect"),
      },
      "action",
    ),
    record({ action: fc.constant("Template"), templateRef }, "action", "templateRef"),
  ),
);
const ruleFields = { timeoutSeconds: fc.nat(600), alertOnly: fc.boolean(), steps };
const outage = some({ enabled: fc.boolean(), percent: fc.integer({ min: 1, max: 100 }) });

export const policySpec = record({
  clusterSelector: selector,
  selector,
  clusterClass: fc.oneof(
    name.map((className) => ({ name: className, controlPlane: true })),
    word.map((machineDeploymentClass) => ({ name: "c", machineDeploymentClass })),
  ),
  priority: fc.integer({ min: -100, max: 100 }),
  delivery: fc.constantFrom("Direct", "Native"),
  presets: list(fc.constantFrom(...PRESET_NAMES)),
  checks: some({
    ...plainChecks,
    unhealthyNodeConditions: list(
      record(
        {
          type: word,
          statusNot: status,
          withinSeconds: fc.constant(900),
          reasons: list(prose),
          messageContains: prose,
          ...ruleFields,
        },
        "type",
        "statusNot",
        "timeoutSeconds",
      ),
    ),
    unhealthyNodeTaints: list(record({ key: labelKey, value: labelValue, ...ruleFields }, "key", "timeoutSeconds")),
    unhealthyExpressions: fc.constant([
      { name: "cordoned", expression: "node.spec.unschedulable", timeoutSeconds: 60 },
    ]),
  }),
  remediation: some({
    triggerIf,
    maxInFlight: limit,
    steps,
    recoverySeconds: seconds,
    maintenance: record(
      {
        timeZone: fc.constant("Europe/Berlin"),
        windows: list(
          record(
            { days: list(fc.constantFrom(...WEEKDAYS)), start: fc.constant("22:00"), end: fc.constant("04:30") },
            "start",
            "end",
          ),
        ),
      },
      "windows",
    ),
    brakes: some({ clusterOutage: outage, zoneOutage: outage, chain: some({ retryLimit: fc.nat(5) }) }),
  }),
}) as fc.Arbitrary<PolicySpec>;
