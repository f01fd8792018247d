import { findCondition } from "../judge/match.ts";
import type { Observation } from "../model/facts.ts";
import type { PolicySpec, PolicyVersion } from "../model/policy.ts";
import { selectsMachine } from "../policy/govern.ts";
import {
  CONDITION_LISTS,
  HOLDERS,
  type Holder,
  KUBELET_TYPES,
  mistakeIn,
  mistakesIn,
  mistakeText,
} from "../policy/mistakes.ts";
import { matchesSelector } from "../selector.ts";
import type { Coverage, Remark, SurveyedCluster } from "./model.ts";

export function mistakeRemarks(cluster: SurveyedCluster, { group, selecting, mirrored }: Coverage): Remark[] {
  const said = [
    ...selecting.flatMap(({ name, spec }) =>
      mistakesIn(spec.checks).map((each) => ({
        policyNames: [name],
        text: `Policy ${name}: ${mistakeText(each, "policy")}`,
      })),
    ),
    ...mirrored.flatMap(({ kind, name, checks }) =>
      mistakesIn(checks).map((each) => ({ policyNames: [], text: `${kind} ${name}: ${mistakeText(each, "cluster")}` })),
    ),
  ];
  return said.map((remark) => ({
    ...remark,
    code: "MISTAKEN_RULE",
    key: remark.text,
    severity: "CRITICAL",
    clusters: [cluster],
    machineCount: group.count,
  }));
}

/** The conditions in a policy's own rules that may have no reporter. A preset names many that a cluster need not have. */
export function optionalConditions({ checks = {} }: Pick<PolicySpec, "checks">): { holder: Holder; type: string }[] {
  return CONDITION_LISTS.flatMap((list) => {
    const holder = HOLDERS[list];
    const sound = (checks[list] ?? []).filter((rule) => mistakeIn(holder, rule) === null);
    const types = new Set(sound.map(({ type }) => type).filter((type) => !KUBELET_TYPES.includes(type)));
    return [...types].map((type) => ({ holder, type }));
  });
}

function reports({ machine, node }: Observation, holder: Holder, type: string): boolean {
  if (holder === "Machine") return findCondition(machine.conditions, type) !== undefined;
  return node.kind === "present" && findCondition(node.facts.conditions, type) !== undefined;
}

/** A policy or a cluster's own check, with what it selects in one cluster. */
interface Selection {
  subject: string;
  policyNames: string[];
  spec: Pick<PolicySpec, "checks">;
  samples: readonly Observation[];
  coverages: readonly Coverage[];
}

/** One remark for each optional condition. A cluster in which it is reported refutes the remark for the whole fleet. */
export function unreportedRemarks(
  cluster: SurveyedCluster,
  policies: readonly PolicyVersion[],
  coverages: readonly Coverage[],
): Remark[] {
  const ofPolicies = policies.map(
    (policy): Selection => ({
      subject: `policy ${policy.name}`,
      policyNames: [policy.name],
      spec: policy.spec,
      samples: cluster.samples.filter(({ machine }) => selectsMachine(policy.spec, machine, cluster.topology)),
      coverages: coverages.filter(({ selecting }) => selecting.includes(policy)),
    }),
  );
  // What native delivery wrote is spoken of as its policy.
  const own = cluster.mirroredChecks.filter(
    ({ paused, guarded, deliveredPolicy }) => (!paused || guarded) && deliveredPolicy === null,
  );
  const ofChecks = own.map(
    (check): Selection => ({
      subject: `${check.kind} ${check.name}`,
      policyNames: [],
      spec: check,
      samples: cluster.samples.filter(
        ({ machine }) => !machine.standIn && matchesSelector(check.selector, machine.labels),
      ),
      coverages: coverages.filter(({ mirrored }) => mirrored.includes(check)),
    }),
  );
  return [...ofPolicies, ...ofChecks].flatMap((selection) => unreportedIn(cluster, selection));
}

function unreportedIn(
  cluster: SurveyedCluster,
  { subject, policyNames, spec, samples, coverages }: Selection,
): Remark[] {
  if (!samples.some(({ node }) => node.kind === "present")) return [];
  return optionalConditions(spec).map(({ holder, type }) => ({
    code: "CONDITION_NOT_REPORTED",
    key: `${subject} ${holder} ${type}`,
    severity: "WARNING",
    text:
      `No ${holder} that ${subject} selects reports the condition ${type}, so its rule matches nothing now. ` +
      "Check the spelling, and that whatever sets the condition is running.",
    refuted: samples.some((sample) => reports(sample, holder, type)),
    policyNames,
    clusters: [cluster],
    machineCount: coverages.reduce((sum, { group }) => sum + group.count, 0),
  }));
}
