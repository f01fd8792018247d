import { expect, test } from "vitest";
import { parse } from "yaml";
import { toYaml } from "../../src/manifests/write.ts";
import { readDocuments } from "../../src/manifests/yaml-documents.ts";
import { policyText, read } from "./helpers.ts";

const documents = (content: string) => readDocuments({ name: "f", content }, {});

test("each field has its own line, in blocks, in brackets and in later documents", () => {
  const [, second] = documents(
    "a: 1\n---\n# note\nb:\n  - x\n  - c: 1\n    d: [\n      1,\n      { e: 2 }\n    ]\nf: f\ng: 1\n",
  );
  const paths = [[], ["b"], ["b", 0], ["b", 1, "d"], ["b", 1, "d", 1, "e"], ["b", 1, "absent"], ["f"], ["g"]];
  expect(paths.map((path) => second!.lineOf(path))).toEqual([4, 4, 5, 7, 9, 6, 11, 12]);
});

test("what kubectl passes over is passed over: unknown tags, and a bracket that closes under its key", () => {
  const [document] = documents("a: !vault x\nb: !Ref { c: 1 }\nd: !!binary aGk=\ne: [\n  1.10, True, 2\n]\n");
  expect(document!.value).toEqual({ a: "x", b: { c: 1 }, d: "aGk=", e: ["1.10", "True", 2] });
});

test("a ytt directive counts in a comment of the same document, and not in a string", () => {
  const rule =
    'checks: { unhealthyNodeConditions: [{ type: A, status: "True", timeoutSeconds: 1, messageContains: "a #@ b" }] }';
  expect(read(`${policyText(rule)}---\nkind: Secret\nx: #@ data.values.x\n`).errorText).toEqual([]);
  expect(read(`kind: Secret\n---\n${policyText("priority: #@ data.values.x")}`).errorText).toEqual([
    expect.stringMatching(/:7: is a template/),
  ]);
});

test("a file with too many values is refused at the line where it passes the limit", () => {
  expect(() => documents(`a: 1\nb: [${"1,".repeat(1_000_000)}]`)).toThrow("f:2: has more than 1000000 keys and values");
});

test("text that YAML 1.1 would read as something else is written with quotes", () => {
  const words = ["1_000", "1_0.5", "0x_1", "0777", "1e3", "on", "y", "1:20", "2026-01-01", "~", "a_b", "1.2.3"];
  expect(parse(toYaml([words]), { version: "1.1" })).toEqual(words);
});

test("a comment above indented JSON is named, though the parser stumbles two lines later", () => {
  expect(() => documents('// ours\n{\n  "kind": "HealthPolicy"\n}\n')).toThrow(/^f:1: .*Remove the comment/);
});
