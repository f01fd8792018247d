import type { PolicySpec } from "../core/model/policy.ts";
import { ManifestError, refusal } from "./problem.ts";
import { Reading } from "./reading.ts";
import type { Source } from "./source.ts";
import type { Path } from "./tree.ts";
import { readPolicySpec } from "./validate.ts";
import { readDocuments } from "./yaml-documents.ts";

/** Reads a file that holds a policy's spec and nothing around it. Throws `ManifestError`. */
export function readSpecFile(source: Source): PolicySpec {
  const [document, ...others] = readDocuments(source, {});
  if (!document || others.length > 0 || document.value.kind !== undefined) {
    const message = "must hold one policy's spec, with nothing around it";
    throw refusal(source.name, null, message, "For whole manifests, use apply.");
  }
  const lineOf = (path: Path): number | null => document.lineOf(path.slice(1));
  const reading = new Reading({ spec: document.value }, { ...document, lineOf });
  const spec = readPolicySpec(reading);
  if (spec === null || reading.errors.length > 0) throw new ManifestError(reading.errors);
  return spec;
}
