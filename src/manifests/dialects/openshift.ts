import { z } from "zod";
import { readHealthBlock } from "../health-block.ts";
import { policyManifest } from "../manifest.ts";
import { clusterApiChecks } from "../schema/checks.ts";
import { clusterApiTemplateRef, triggerIf } from "../schema/remediation.ts";
import { selectorSchema } from "../schema/selector.ts";
import { allowOnly, checkEnvelope, clusterSelectorFor, type Dialect, nameOf, warnOfNoScope } from "./dialect.ts";
import { warnOfReach } from "./machine-health-check.ts";

export const OPENSHIFT_GROUP = "machine.openshift.io";
export const STRATEGY_ANNOTATION = `${OPENSHIFT_GROUP}/remediation-strategy`;
/** The strategy under which a check has a host power-cycled, where it would otherwise delete its Machine. */
export const POWER_CYCLE = "external-baremetal";

const SPEC_FIELDS = ["selector", "unhealthyConditions", "maxUnhealthy", "nodeStartupTimeout", "remediationTemplate"];

const specSchema = z.strictObject({
  selector: selectorSchema,
  checks: clusterApiChecks.optional(),
  remediation: z
    .strictObject({ triggerIf: triggerIf.optional(), templateRef: clusterApiTemplateRef.optional() })
    .optional(),
});

/** It has the layout and the defaults of Cluster API's v1beta1, with fewer fields and no cluster's name. */
export const openShiftHealthCheck: Dialect = {
  group: OPENSHIFT_GROUP,
  kind: "MachineHealthCheck",
  versions: ["v1beta1"],
  read(reading, { scope }) {
    checkEnvelope(reading);
    const name = nameOf(reading);
    if (!allowOnly(reading, ["spec"], SPEC_FIELDS)) return [];
    const spec = readHealthBlock(reading, ["spec"], specSchema, "v1beta1");
    if (!spec) return [];

    if (!spec.checks?.unhealthyNodeConditions?.length) {
      reading.refuse(["spec", "unhealthyConditions"], "needs at least one condition");
    }
    const strategy = ["metadata", "annotations", STRATEGY_ANNOTATION];
    if (reading.at(strategy) === POWER_CYCLE && !spec.remediation?.templateRef) {
      reading.refuse(
        strategy,
        "power-cycles a host, where the policy would delete its Machine",
        "Use a remediationTemplate, such as a Metal3RemediationTemplate.",
      );
    }
    warnOfReach(reading, spec.selector);
    const clusterSelector = clusterSelectorFor(scope);
    if (!clusterSelector) warnOfNoScope(reading);
    return [policyManifest(name, { ...(clusterSelector && { clusterSelector }), ...spec })];
  },
};
