import type { PolicySpec, PolicyVersion } from "../model/policy.ts";
import { inherit } from "./inherit.ts";
import { basesOf, writtenSpec } from "./lineage.ts";
import { ALL, STARTUP } from "./locks.ts";
import { rulesOf } from "./written-rules.ts";

/** How many bases a policy may have above it. */
export const MAX_BASES = 5;

export interface ResolutionProblem {
  name: string;
  field: string;
  message: string;
  fix: string;
  /** The policy was resolved all the same, with the lock kept. */
  breach?: true;
}

export interface ResolutionContext {
  /** A base that is not among the policies being resolved, or a phrase that says why there is none. */
  findBase(name: string): PolicyVersion | string;
  versionOf(name: string, resolved: PolicySpec): number;
}

export interface Resolution {
  /** By name. One that could not be resolved is absent, and so are those that extend it. */
  resolved: Map<string, PolicyVersion>;
  problems: ResolutionProblem[];
}

/** For files that are read with no service at hand. */
export const OFFLINE: ResolutionContext = { findBase: () => "is not among the files", versionOf: () => 1 };

/** Puts into each policy what it takes from its bases. They may come in any order. */
export function resolvePolicies(
  policies: readonly { name: string; spec: PolicySpec }[],
  context: ResolutionContext,
): Resolution {
  const given = new Map(policies.map(({ name, spec }) => [name, writtenSpec(spec)]));
  const done = new Map<string, PolicyVersion | null>();
  const problems: ResolutionProblem[] = [];
  const refuse = (name: string, message: string, fix: string): null => {
    problems.push({ name, field: "spec.extends", message: `HealthPolicy ${name} ${message}.`, fix });
    return null;
  };
  const tooDeep = (name: string): null =>
    refuse(name, `would have more than ${MAX_BASES} bases above it`, "Extend one that is nearer the top.");
  const baseFor = (name: string, wanted: string, path: string[]): PolicyVersion | null => {
    if (path.includes(wanted)) {
      const cycle = [name, ...path.slice(path.indexOf(wanted))].join(" extends ");
      return refuse(name, `would be its own base: ${cycle}`, "Remove extends from one of them.");
    }
    // Following a long chain to its end would only make the message, and the stack, as long.
    if (path.length > MAX_BASES) return tooDeep(path[0] ?? name);
    const spec = given.get(wanted);
    const base = spec ? resolve(wanted, spec, path) : context.findBase(wanted);
    if (typeof base === "string") {
      return refuse(name, `extends ${wanted}, which ${base}`, "Add the base to the files, or correct the name.");
    }
    if (base === null || basesOf(base.spec).length < MAX_BASES) return base;
    return tooDeep(name);
  };
  const specOf = (name: string, written: PolicySpec, path: string[]): PolicySpec | null => {
    if (written.extends === undefined) return written;
    const base = baseFor(name, written.extends, [...path, name]);
    if (base === null) return null;
    const { spec, breaches } = inherit(written, base);
    for (const { field, locked, by } of breaches) {
      const message = `HealthPolicy ${name} cannot weaken ${locked}: HealthPolicy ${by} locks it.`;
      problems.push({ name, field, message, fix: "Remove it, or make it stricter.", breach: true });
    }
    return spec;
  };
  const resolve = (name: string, written: PolicySpec, path: string[]): PolicyVersion | null => {
    if (!done.has(name)) {
      const spec = specOf(name, written, path);
      if (spec !== null) problems.push(...idleLocks(name, spec));
      done.set(name, spec && { name, version: context.versionOf(name, spec), spec });
    }
    return done.get(name) ?? null;
  };
  const resolved = [...given].flatMap(([name, written]) => resolve(name, written, []) ?? []);
  return { resolved: new Map(resolved.map((policy) => [policy.name, policy])), problems };
}

/** A misspelt name would lock nothing, and nobody would know. */
function idleLocks(name: string, spec: PolicySpec): ResolutionProblem[] {
  if (!spec.locks?.rules) return [];
  const subjects = [...new Set(rulesOf(spec).map(({ subject }) => subject)), STARTUP, ALL];
  return spec.locks.rules.flatMap((locked, index) => {
    if (subjects.includes(locked)) return [];
    const message = `HealthPolicy ${name} locks ${locked}, but has no rule on it.`;
    return { name, field: `spec.locks.rules[${index}]`, message, fix: `Name one of: ${subjects.join(", ")}.` };
  });
}
