import { stringify } from "yaml";
import { escapeVariables } from "./variables.ts";

/** YAML that kubectl and `readManifests` both read back unchanged. */
export function toYaml(objects: readonly unknown[]): string {
  // Kubernetes reads YAML 1.1, where words such as `on` and `no` need quotes.
  const options = { compat: "yaml-1.1", aliasDuplicateObjects: false, lineWidth: 0 };
  return objects.map((object) => stringify(object, options)).join("---\n");
}

/** For our own manifests, where "${" is the user's text and not a variable. */
export function toLiteralYaml(objects: readonly unknown[]): string {
  return escapeVariables(toYaml(objects));
}
