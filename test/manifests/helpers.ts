import { formatProblem } from "../../src/manifests/problem.ts";
import { type ReadOptions, readManifests } from "../../src/manifests/read.ts";

/** Reads one file: text, bytes, or objects to be written as JSON documents. */
export function read(content: string | Uint8Array | object, options?: ReadOptions) {
  const written =
    typeof content === "string" || content instanceof Uint8Array
      ? content
      : [content]
          .flat()
          .map((object) => JSON.stringify(object, null, 1))
          .join("\n---\n");
  const result = readManifests([{ name: "f.yaml", content: written }], options);
  return {
    ...result,
    specs: result.policies.map(({ spec }) => spec),
    names: result.policies.map(({ metadata }) => metadata.name),
    errorText: result.errors.map(formatProblem),
    warningText: result.warnings.map(formatProblem),
  };
}

/** A HealthPolicy whose spec starts on line 5. */
export function policyText(spec: string, name = "p") {
  return `apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: { name: ${name} }\nspec:\n${spec.replaceAll(/^(?=.)/gm, "  ")}\n`;
}

export function object(apiVersion: string, kind: string, spec: unknown, metadata: object = { name: "x" }) {
  return { apiVersion, kind, metadata, spec };
}
