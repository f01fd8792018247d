import type { PolicySpec, PolicyVersion } from "../model/policy.ts";
import { expandPresets } from "../presets.ts";
import { compileChecks, type RuleSet } from "./rules.ts";
import { type RepairSettings, repairSettings } from "./settings.ts";

interface Compiled {
  ruleSet: RuleSet;
  settings: RepairSettings;
}

export interface CompiledPolicy extends PolicyVersion, Compiled {}

/** Versions are immutable and thousands of clusters share each, so one spec object is compiled once. */
const compiled = new WeakMap<PolicySpec, Compiled>();

export function compilePolicy({ name, version, spec, lockedBy }: PolicyVersion): CompiledPolicy {
  let parts = compiled.get(spec);
  if (parts === undefined) {
    parts = {
      ruleSet: compileChecks(expandPresets(spec.presets, spec.checks), "policy"),
      settings: repairSettings(spec.remediation),
    };
    compiled.set(spec, parts);
  }
  return { name, version, spec, ...(lockedBy && { lockedBy }), ...parts };
}
