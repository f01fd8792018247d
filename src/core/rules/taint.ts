import type { Taint } from "../model/facts.ts";
import type { TaintRule } from "../model/policy.ts";
import { GOOD, type Match, type Matcher, type RuleKind, UNSEEN } from "./kind.ts";

/** A taint of ours is a repair step. Counting it as a fault would hide the recovery. */
const OWN_TAINT_PREFIX = "fleetmedic/";

export const nodeTaint: RuleKind<"NODE_TAINT", "unhealthyNodeTaints", TaintRule> = {
  kind: "NODE_TAINT",
  list: "unhealthyNodeTaints",
  reason: "UnhealthyNode",
  countsInOutage: true,
  inClusterApi: false,
  lagSeconds: 0,
  compile(spec) {
    const label = `taint ${spec.key}${spec.value === undefined ? "" : `=${spec.value}`}${spec.effect ? `:${spec.effect}` : ""}`;
    const match: Matcher["match"] = ({ node }) =>
      node.kind === "present" ? matchTaint(spec, node.facts.taints) : UNSEEN;
    return { label, subject: spec.key, withinSeconds: null, timerKey: label, condition: null, cost: 0, match };
  },
};

function matchTaint(rule: TaintRule, taints: Taint[]): Match {
  const taint = taints.find(
    ({ key, value, effect }) =>
      key === rule.key && value === (rule.value ?? value) && effect === (rule.effect ?? effect),
  );
  if (taint === undefined || taint.key.startsWith(OWN_TAINT_PREFIX)) return GOOD;
  const text = `${taint.key}${taint.value ? `=${taint.value}` : ""}:${taint.effect}`;
  return { kind: "bad", message: `The Node has the taint ${text}.`, stamp: taint.addedAt };
}
