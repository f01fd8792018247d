import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseRange } from "../../src/core/limits.ts";
import { formatSelector, matchesSelector } from "../../src/core/selector.ts";
import { formatDuration, parseDuration } from "../../src/manifests/duration.ts";
import { liveHealthBlock, liveMachineHealthCheck } from "../../src/manifests/live.ts";
import { ManifestError } from "../../src/manifests/problem.ts";
import { parseSelector } from "../../src/manifests/selector-text.ts";
import { readDump } from "../../src/manifests/dump.ts";
import { entriesOf } from "../../src/manifests/tree.ts";
import { validatePolicySpec, validateSelector } from "../../src/manifests/validate.ts";
import { escapeVariables, substitute, unsetVariablesIn } from "../../src/manifests/variables.ts";
import { SEEDED, selector } from "./arbitraries.ts";
import { object, policyText, read } from "./helpers.ts";

const MANY = { ...SEEDED, numRuns: 3000 };
const soup = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 14 });

describe("durations", () => {
  test.each([
    ["0", 0],
    ["-0", 0],
    ["300s", 300],
    ["1h30m0s", 5400],
    ["1.5h", 5400],
    [".5m", 30],
    ["1500ms", 1.5],
    ["+1m", 60],
    ["-1m", -60],
    ["4.35h", 15_660],
  ])("%s is %d", (text, seconds) => {
    expect(parseDuration(text)).toBe(seconds);
  });

  test.each(["", "300", "5M", "1d", "m", "1h 30m", "1,5h", "--1s", "1e3s", "9999999h"])("%j is none", (text) => {
    expect(parseDuration(text)).toBeNull();
  });

  test("read back what is written, and any text gives a finite number or none", () => {
    fc.assert(
      fc.property(fc.nat(2 ** 31 - 1), (seconds) => parseDuration(formatDuration(seconds)) === seconds),
      MANY,
    );
    fc.assert(
      fc.property(soup("0", "1", "999999", ".", "-", "h", "m", "s", "n", "µ", " "), (text) =>
        Number.isFinite(parseDuration(text) ?? 0),
      ),
      MANY,
    );
  });
});

describe("variables", () => {
  test.each([
    ["${A} ${ A } $A", "1 1 $A"],
    ["${B:=d} ${B=d} ${B:-d} ${A:=d} ${EMPTY:-d}", "d d d 1 d"],
    ["${B:-${C:-${A}}x}", "1x"],
    ["${A:=${UNSET}} ${B:=[]}", "1 []"],
    ["${LOOP}", "${A}"],
    ["$${A} ${A%x} ${B:=open\n}", "${A} ${A%x} ${B:=open\n}"],
  ])("%j gives %j", (text, result) => {
    expect(substitute(text, { A: "1", EMPTY: "", LOOP: "${A}" })).toBe(result);
  });

  test("an unset one can be found again, whatever its name", () => {
    expect(unsetVariablesIn(substitute("${A_B}-${constructor}${B:=${C}}", {}))).toEqual(["A_B", "constructor", "C"]);
  });

  test("any text survives escaping, and none makes substitution fail", () => {
    fc.assert(
      fc.property(soup("$", "{", "}", "${", "A", "B", ":=", ":-", "=", " ", "\n"), (text) => {
        expect(substitute(escapeVariables(text), { A: "1" })).toBe(text);
        expect(substitute(text, { A: "1" }).split("\n")).toHaveLength(text.split("\n").length);
      }),
      MANY,
    );
  });
});

describe("selectors", () => {
  test("take kubectl's forms", () => {
    expect(parseSelector(" env = prod,a==,tier!=db, zone in (a, b),x notin(c),gpu,!spot,env=dev")).toEqual({
      kind: "valid",
      selector: {
        matchLabels: { env: "prod", a: "" },
        matchExpressions: [
          { key: "tier", operator: "NotIn", values: ["db"] },
          { key: "zone", operator: "In", values: ["a", "b"] },
          { key: "x", operator: "NotIn", values: ["c"] },
          { key: "gpu", operator: "Exists" },
          { key: "spot", operator: "DoesNotExist" },
          { key: "env", operator: "In", values: ["dev"] },
        ],
      },
    });
  });

  test.each(["a=b,", ",", "a b", "!a=b", "a in b", "a in (b", "a=b=c", "a>1", "=b", "a=b c", "__proto__=x"])(
    "%j is refused",
    (text) => {
      expect(parseSelector(text).kind).toBe("invalid");
    },
  );

  test("select the same after being written and read", () => {
    fc.assert(
      fc.property(selector, fc.nat(), (written, drop) => {
        const parsed = parseSelector(formatSelector(written));
        const pairs = [
          ...Object.entries(written.matchLabels ?? {}),
          ...(written.matchExpressions ?? []).map(({ key, values }) => [key, values?.[0] ?? "x"]),
        ];
        const labels = Object.fromEntries(pairs.filter((_, at) => at !== drop % 8));
        expect(parsed.kind === "valid" ? matchesSelector(parsed.selector, labels) : parsed).toBe(
          matchesSelector(written, labels),
        );
      }),
      { ...SEEDED, numRuns: 500 },
    );
  });

  test("from any text are valid or refused", () => {
    fc.assert(
      fc.property(soup("a", "b/", "=", "!", ",", "(", ")", " in ", " notin ", " ", "\n", "é"), (text) => {
        const parsed = parseSelector(text);
        return parsed.kind === "invalid" || validateSelector(parsed.selector).kind === "valid";
      }),
      MANY,
    );
  });
});

test("a range is accepted exactly when the judge can read it", () => {
  const bound = soup("0", "1", "9", "99999", " ", "%", "-");
  fc.assert(
    fc.property(
      fc.oneof(
        fc.tuple(bound, bound).map(([low, high]) => `[${low}-${high}]`),
        fc.tuple(fc.nat(9), fc.nat(9)).map((pair) => `[${pair.join("-")}]`),
        bound,
      ),
      (unhealthyInRange) => {
        expect(validatePolicySpec({ remediation: { triggerIf: { unhealthyInRange } } }).kind).toBe(
          parseRange(unhealthyInRange) ? "valid" : "invalid",
        );
      },
    ),
    { ...SEEDED, numRuns: 500 },
  );
});

test("long hostile text makes no parser hang", () => {
  for (const piece of ["1", "1s", "${A:=", "${", "{{a", " ", "}\n", ",", "(", "a.", "FLEETMEDIC_UNSET_", "#@ a\n"]) {
    const text = piece.repeat(50_000 / piece.length);
    expect(parseDuration(`${text}!`)).toBeNull();
    expect(parseSelector(`${text.slice(0, 9000)}(`).kind).toBe("invalid");
    expect(read(`{"a": 1}\n${text}{`).errors).toHaveLength(1);
    expect(read(policyText(`selector: { matchLabels: { a: ${JSON.stringify(text)} } }`)).policies).toEqual([]);
  }
});

describe("damaged input gives a result or an error, never a crash", () => {
  const template = { apiVersion: "example.com/v1", kind: "T", name: "t" };
  const older = {
    maxUnhealthy: 1,
    nodeStartupTimeout: "5m",
    remediationTemplate: template,
    unhealthyConditions: [{ type: "Ready", status: "False", timeout: "5m" }],
  };
  const parts = {
    controlPlane: { machineHealthCheck: older },
    workers: {
      machineDeployments: [
        { class: "w", name: "w", machineHealthCheck: older, strategy: { remediation: { maxInFlight: 1 } } },
      ],
    },
  };
  const pools = [{ name: "p", machineControllerManager: { machineHealthTimeout: "5m", nodeConditions: ["A"] } }];
  const samples = [
    object("fleetmedic/v1", "HealthPolicy", {
      selector: { matchExpressions: [{ key: "a", operator: "In", values: ["b"] }] },
      checks: { unhealthyExpressions: [{ name: "a", expression: "true", timeoutSeconds: 0 }] },
      remediation: { steps: [{ action: "Replace" }] },
    }),
    object("cluster.x-k8s.io/v1beta1", "MachineHealthCheck", {
      clusterName: "one",
      selector: { matchLabels: { a: "b" } },
      ...older,
    }),
    object("cluster.x-k8s.io/v1beta1", "ClusterClass", parts),
    object("cluster.x-k8s.io/v1beta1", "Cluster", { topology: { class: "x", ...parts } }),
    object("core.gardener.cloud/v1beta1", "Shoot", { provider: { workers: pools } }),
    object("machine.sapcloud.io/v1alpha1", "MachineDeployment", {
      selector: {},
      template: { spec: { healthTimeout: "5m" } },
    }),
    object("remediation.medik8s.io/v1alpha1", "NodeHealthCheck", {
      minHealthy: "51%",
      healthyDelay: "1m",
      escalatingRemediations: [{ order: 1, timeout: "1m", remediationTemplate: template }],
    }),
  ];

  /** Each copy of the value that has one field replaced. */
  function* damaged(value: unknown, by: unknown): Generator<object> {
    for (const [key, child] of entriesOf(value)) {
      for (const replacement of [by, ...damaged(child, by)]) {
        yield Array.isArray(value)
          ? value.with(Number(key), replacement)
          : { ...(value as object), [key]: replacement };
      }
    }
  }

  test.each(samples)("in any field of a $kind, and what is imported can be stored", (sample) => {
    for (const broken of [null, "", "x", -1, [], [null], { toString: 1 }].flatMap((by) => [...damaged(sample, by)])) {
      const { specs } = read(broken);
      expect(
        specs.map((spec) => validatePolicySpec(spec).kind).filter((kind) => kind !== "valid"),
        JSON.stringify(broken),
      ).toEqual([]);
      expect(liveMachineHealthCheck(broken).kind).toMatch(/read|malformed/);
    }
    for (const broken of damaged(parts.controlPlane, []))
      expect(liveHealthBlock(broken).kind).toMatch(/read|malformed/);
  });

  test("anywhere in the text", () => {
    const text = policyText(
      'selector: &s { matchLabels: { a: "b" } }\nclusterSelector: *s\nchecks:\n  unhealthyNodeConditions:\n    - <<: { type: Ready }\n      status: "False"\n      timeoutSeconds: 1',
    );
    const noise = soup(
      "{",
      "}",
      "[",
      "]",
      ":",
      " ",
      "\n",
      "- ",
      "*s",
      "&s ",
      "!!set ",
      "? ",
      "|",
      '"',
      "#",
      "<<: ",
      "---",
      "%",
      "{{",
      "\t",
    );
    fc.assert(
      fc.property(fc.nat(text.length), fc.nat(6), noise, (at, cut, inserted) => {
        const content = text.slice(0, at) + inserted + text.slice(at + cut);
        const { policies, errors } = read(content);
        expect(policies.length + errors.length).toBeGreaterThan(0);
        try {
          Array.from(readDump({ name: "f", content }));
        } catch (error) {
          if (!(error instanceof ManifestError)) throw error;
        }
      }),
      { ...SEEDED, numRuns: 500 },
    );
  });
});
