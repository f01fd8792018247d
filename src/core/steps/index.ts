import { DEFAULT_TAINT, type TemplateRef, type TaintSpec } from "../model/policy.ts";
import type { StepTraits } from "./traits.ts";

/** `timeoutSeconds` is how long the step may take to cure the Machine before the next one starts. */
export type Step =
  | { action: "Cordon"; timeoutSeconds?: number }
  | { action: "Taint"; timeoutSeconds?: number; taint?: TaintSpec }
  | { action: "Drain"; timeoutSeconds?: number }
  | { action: "Template"; timeoutSeconds?: number; templateRef: TemplateRef }
  | { action: "Replace"; timeoutSeconds?: number };
export type StepOf = { [Each in Step as Each["action"]]: Each };

const STEPS: { [Action in Step["action"]]: (step: StepOf[Action]) => StepTraits } = {
  Cordon: () => ({
    text: "Cordon",
    target: null,
    defaultTimeoutSeconds: 0,
    replaces: false,
    templateRef: null,
    disrupts: false,
    undone: "whenRecovered",
    polled: false,
    inRounds: false,
    showsOn: (node) => node.unschedulable,
  }),
  Taint: ({ taint }) => {
    const { key, value, effect } = taint ?? DEFAULT_TAINT;
    return {
      text: "Taint",
      target: taint ? `${key}${value ? `=${value}` : ""}:${effect}` : null,
      defaultTimeoutSeconds: 0,
      replaces: false,
      templateRef: null,
      disrupts: effect === "NoExecute",
      undone: "whenRecovered",
      polled: false,
      inRounds: false,
      showsOn: (node) => node.taints.some((each) => each.key === key && each.effect === effect),
    };
  },
  Drain: () => ({
    text: "Drain",
    target: null,
    defaultTimeoutSeconds: 900,
    replaces: false,
    templateRef: null,
    disrupts: true,
    undone: "whenRecovered",
    polled: false,
    inRounds: true,
    showsOn: (node) => node.unschedulable,
  }),
  Template: ({ templateRef }) => ({
    text: `Template ${templateRef.kind}/${templateRef.name}`,
    target: `${templateRef.kind}/${templateRef.name}`,
    defaultTimeoutSeconds: 600,
    replaces: false,
    templateRef,
    disrupts: true,
    // Metal3 takes a request that outlives the reboot for a failure, and reboots again.
    undone: "whenHealthy",
    polled: true,
    inRounds: false,
    showsOn: null,
  }),
  Replace: () => ({
    text: "Replace",
    target: null,
    defaultTimeoutSeconds: 600,
    replaces: true,
    templateRef: null,
    disrupts: false,
    // Otherwise the owner would delete a healthy Machine.
    undone: "whenHealthy",
    polled: false,
    inRounds: false,
    showsOn: null,
  }),
};

export function traitsOf<Action extends Step["action"]>(step: StepOf[Action] & { action: Action }): StepTraits {
  return STEPS[step.action](step);
}

export function stepText(step: Step): string {
  return traitsOf(step).text;
}

export function templatesOf(steps: Step[]): TemplateRef[] {
  return steps.flatMap((step) => traitsOf(step).templateRef ?? []);
}
