import { DEFAULT_SCHEMA, dump, Type } from "js-yaml";
import { escapeVariables } from "./variables.ts";

/** Kubernetes reads YAML 1.1, where `1_000` is a number. Text that a type of the schema would take gets quotes. */
const schema = DEFAULT_SCHEMA.extend({
  implicit: [new Type("!underscored", { kind: "scalar", resolve: (text: string) => /^[-+.\d][\w.]*_/.test(text) })],
});

/** YAML that kubectl and `readManifests` both read back unchanged. */
export function toYaml(objects: readonly unknown[]): string {
  return objects.map((object) => dump(object, { schema, quotingType: '"', noRefs: true, lineWidth: -1 })).join("---\n");
}

/** For our own manifests, where "${" is the user's text and not a variable. */
export function toLiteralYaml(objects: readonly unknown[]): string {
  return escapeVariables(toYaml(objects));
}
