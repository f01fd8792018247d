import type { PolicyVersion } from "../model/policy.ts";
import type { Step } from "../steps/index.ts";
import { compilePolicy } from "./compile.ts";

/** The lists of steps that a policy can call for. */
export interface Ladders {
  /** One for each rule that calls for repair. */
  ofRules: Step[][];
  /** For a host that keeps failing. Empty where there are none. */
  ofRepeats: Step[];
  all: Step[];
}

export function laddersOf(policy: PolicyVersion): Ladders {
  const { ruleSet, settings } = compilePolicy(policy);
  const ofRules = ruleSet.rules.filter(({ alertOnly }) => !alertOnly).map(({ steps }) => steps ?? settings.steps);
  const ofRepeats = (ofRules.length > 0 && settings.repeats?.steps) || [];
  return { ofRules, ofRepeats, all: [...ofRules.flat(), ...ofRepeats] };
}
