import type { PolicyVersion } from "../core/model/policy.ts";
import { OFFLINE, resolvePolicies } from "../core/policy/resolve.ts";
import { ManifestError } from "./problem.ts";
import type { ReadResult } from "./read.ts";

/** The files' policies as they would judge. With no service to ask, each base must be among them. */
export function resolveFiles({ policies, origins }: Pick<ReadResult, "policies" | "origins">): PolicyVersion[] {
  const named = policies.map(({ metadata, spec }) => ({ name: metadata.name, spec }));
  const { resolved, problems } = resolvePolicies(named, OFFLINE);
  if (problems.length === 0) return [...resolved.values()];
  const places = new Map(policies.map((manifest) => [manifest.metadata.name, origins.get(manifest)]));
  throw new ManifestError(
    problems.map(({ name, field, message, fix }) => {
      const { file = null, line = null } = places.get(name) ?? {};
      return { file, line, field, message, fix };
    }),
  );
}
