import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { MAX_BYTES } from "../../src/manifests/limits.ts";
import { readParsed } from "../../src/manifests/read.ts";
import { readDump } from "../../src/manifests/dump.ts";
import { policyText, read } from "./helpers.ts";

const TEXT = policyText(`selector: { matchLabels: { version: "1.10", spot: "true" } }
checks:
  unhealthyNodeConditions:
    - type: ReadonlyFilesystem
      status: "True"
      timeoutSeconds: 0
      messageContains: "größe"
      alertOnly: true
remediation: { triggerIf: { unhealthyInRange: "[1-4]" } }`);
const OBJECT = parse(TEXT);
const utf16 = Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le");

const SAME_BYTES: [string, string | Uint8Array][] = [
  ["a byte-order mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["CR", TEXT.replaceAll("\n", "\r")],
  ["UTF-16 LE", utf16],
  ["UTF-16 BE", Buffer.from(utf16).swap16()],
  ["single quotes", TEXT.replaceAll('"', "'")],
  ["empty documents", `---\n# nothing\n---\n${TEXT}---\n`],
  ["JSON", JSON.stringify(OBJECT)],
  ["JSON with tabs", JSON.stringify(OBJECT, null, "\t")],
  ["a JSON array", JSON.stringify([OBJECT])],
  ["a List", stringify({ apiVersion: "v1", kind: "List", items: [OBJECT] })],
  [
    "a typed list",
    JSON.stringify({
      apiVersion: "fleetmedic/v1",
      kind: "HealthPolicyList",
      items: [{ metadata: OBJECT.metadata, spec: OBJECT.spec }],
    }),
  ],
];

describe("a policy reads the same", () => {
  test.each([
    ...SAME_BYTES,
    ["no quotes", TEXT.replaceAll('"', "")],
    ["quotes on everything", TEXT.replace(": 0", ': "0"').replace("Only: true", 'Only: "true"')],
    [
      "what a server adds",
      stringify({ ...OBJECT, metadata: { name: "p", uid: "u", managedFields: [{ "f:spec": {} }] }, status: { ok: 1 } }),
    ],
  ])("with %s", (_form, content) => {
    expect(read(content)).toMatchObject({ errorText: [], warningText: [], policies: [OBJECT] });
  });

  test.each(SAME_BYTES)("on the fast path with %s", (_form, content) => {
    expect([...readDump({ name: "f", content })].map(({ value }) => value)).toEqual([OBJECT]);
  });
});

test("JSON objects may follow one another", () => {
  const second = { ...OBJECT, metadata: { name: "q" } };
  const content = `${JSON.stringify(OBJECT, null, 2)}\n${JSON.stringify(second)}\n`;
  expect(read(content).names).toEqual(["p", "q"]);
  expect([...readDump({ name: "f", content })]).toHaveLength(2);
});

test("anchors and merges are followed, and an error in one points at where it was written", () => {
  const text = (timeout: string) =>
    policyText(`checks:
  unhealthyNodeConditions:
    - &rule { type: Ready, status: "False", timeoutSeconds: ${timeout} }
    - <<: *rule
      status: Unknown`);
  const rules = ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds: 300 }));
  expect(read(text("300")).specs).toEqual([{ checks: { unhealthyNodeConditions: rules } }]);
  expect(
    readParsed([...readDump({ name: "f", content: text("300") })]).policies[0]?.spec.checks?.unhealthyNodeConditions,
  ).toEqual(rules);
  expect(read(text("soon")).errors.map(({ line }) => line)).toEqual([7, 8]);
});

test("an error in a List has its item's line", () => {
  const list = stringify({ apiVersion: "v1", kind: "List", items: [OBJECT, { ...OBJECT, spec: { priority: "x" } }] });
  expect(read(list).errors).toMatchObject([{ field: "spec.priority", line: list.split("\n").length - 1 }]);
});

describe("variables", () => {
  test("one that is unset matters only in a field that is used, and is named there", () => {
    const other = "---\napiVersion: v1\nkind: Secret\ndata: { keys: [${KEYS}], a: '{{ .ordinary }}' }\n";
    expect(read(policyText("priority: ${P:=3}") + other).specs).toEqual([{ priority: 3 }]);
    expect(read(policyText("priority: ${P}\nselector: { matchLabels: { '${KEY}': a } }")).errorText).toEqual([
      "f.yaml:5: spec.priority: needs the variable P. Pass --set P=VALUE.",
      "f.yaml:6: spec.selector.matchLabels[${KEY}]: needs the variable KEY. Pass --set KEY=VALUE.",
    ]);
  });
});

describe("is refused", () => {
  const doubling = (use: (alias: string) => string) =>
    [
      "a0: &a0 { x: [1, 2, 3] }",
      ...Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} ${use(`*a${at}`)}`),
    ].join("\n");

  test.each<[string, string | Uint8Array, RegExp]>([
    ["an empty file", "", /nothing to read: it is empty/],
    ["a file of other kinds", "kind: Secret\n---\nkind: ConfigMap\n", /nothing to read.*Secret and ConfigMap/],
    ["plain words", "hello", /:1: holds "hello" where an object/],
    ["Latin-1", Buffer.from(TEXT, "latin1"), /Save it as UTF-8/],
    ["UTF-16 with no mark", Buffer.from(policyText("priority: 1"), "utf16le"), /Save it as UTF-8/],
    ["a tab", policyText("checks:").concat("\tx: 1\n"), /:6: .*Indent with spaces/],
    ["a repeated key", policyText("priority: 1\npriority: 2"), /:6: has the key "priority" twice/],
    ["two objects with nothing between", TEXT + TEXT, /put a line with --- between/],
    ["an unquoted template", policyText("priority: {{ .Values.priority }}"), /:5: .*is a template/],
    ["a template's control lines", `{{- if .Values.on }}\n${TEXT}{{- end }}\n`, /:1: is a template/],
    ["ytt", policyText("priority: #@ data.values.priority"), /:5: is a template/],
    ["an unknown alias", policyText("priority: *missing"), /not valid YAML.*missing/],
    ["a stray bracket after a whole object", `${TEXT}---\n]\n${TEXT}`, /:15: is not valid YAML/],
    ["a stray bracket alone", "]", /:1: is not valid YAML/],
    ["a Markdown fence", `\`\`\`yaml\n${TEXT}\`\`\`\n`, /:1: .*Remove the lines with/],
    ["a no-break space", TEXT.replace(": ", ":\u00A0"), /:1: .*no-break space/],
    ["a comment in JSON", '// ours\n{ "kind":\n"HealthPolicy" }', /:1: .*Remove the comment/],
    ["an enormous spec", policyText(`presets: [${"a,".repeat(20_000)}]`), /spec: holds more than 20000 values/],
    ["too large a file", " ".repeat(MAX_BYTES + 1), /larger than 8 MiB/],
    ["deep brackets", "[".repeat(1_000_000), /nested more than 100/],
    ["deep lists", `${"- ".repeat(100_000)}x`, /nested more than 100/],
    ["aliases that double", doubling((alias) => `[${alias}, ${alias}]`), /aliases that expand/],
    ["merges that double", doubling((alias) => `{ p: { <<: ${alias} }, q: { <<: ${alias} } }`), /aliases that expand/],
    ["an alias within itself", "a: &a { b: *a }", /nested more than|aliases that expand/],
    ["a large value used often", `a: &a [${"1,".repeat(5000)}]\nb: [${"*a,".repeat(900)}]`, /aliases that expand/],
    ["too many aliases", `a: &a 1\nb: [${"*a,".repeat(1001)}]`, /more than 1000 aliases/],
  ])("%s", (_what, content, error) => {
    expect(read(content).errorText).toEqual([expect.stringMatching(error)]);
  });

  test("aliases that double, on the fast path too", () => {
    const content = doubling((alias) => `[${alias}, ${alias}]`);
    expect(() => [...readDump({ name: "f", content })]).toThrow(/aliases that expand/);
  });
});

describe("a large List", () => {
  const items = Array.from({ length: 1200 }, (_, at) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name: `n${at}`,
      creationTimestamp: "2026-01-01T00:00:00Z",
      annotations: { note: `- a\nitems:\n---\n${"x".repeat(900)}\n` },
    },
  }));
  const content = stringify(
    { apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } },
    { indentSeq: false },
  );

  test("gives each item with its line, and times as text", () => {
    const documents = [...readDump({ name: "f", content: `${content}---\n${TEXT}` })];
    expect(documents.map(({ value }) => value)).toEqual([...items, OBJECT]);
    const lines = content.split("\n");
    expect(lines[documents[700]!.lineOf([])! + 2]).toBe("    name: n700");
  });

  test("names the line of a syntax error", () => {
    const line = content.split("\n").indexOf("    name: n900") + 1;
    expect(() => [...readDump({ name: "f", content: content.replace("name: n900", "name: a: b") })]).toThrow(
      `f:${line}: is not valid`,
    );
  });

  test("that runs into another is refused, not half read", () => {
    expect(() => [...readDump({ name: "f", content: content + content })]).toThrow(/put a line with ---/);
  });
});
