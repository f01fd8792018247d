import { z } from "zod";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { Reading } from "../reading.ts";
import { readHealthBlock } from "../health-block.ts";
import { policyManifest } from "../manifest.ts";
import { clusterApiChecks } from "../schema/checks.ts";
import { acrossFields, DNS_SUBDOMAIN, patterned } from "../schema/fields.ts";
import { clusterApiTemplateRef, triggerIf } from "../schema/remediation.ts";
import { selectorSchema, selectsEverything } from "../schema/selector.ts";
import { describeValue, valueAt } from "../tree.ts";
import {
  CLUSTER_API_GROUP,
  CLUSTER_API_VERSIONS,
  CLUSTER_NAME_LABEL,
  layoutOf,
  PAUSED_ANNOTATION,
} from "./cluster-api.ts";
import { checkEnvelope, clusterSelectorFor, type Dialect, nameOf, namespaceOf } from "./dialect.ts";

export const clusterName = patterned(
  new RegExp(`^${DNS_SUBDOMAIN}$`),
  63,
  'a Cluster\'s name: up to 63 lower-case letters, digits, "-" and "."',
);

const specSchema = z
  .strictObject({
    clusterName,
    selector: selectorSchema,
    checks: clusterApiChecks.optional(),
    remediation: z
      .strictObject({ triggerIf: triggerIf.optional(), templateRef: clusterApiTemplateRef.optional() })
      .optional(),
  })
  .check(
    acrossFields((spec, report) => {
      const path = ["selector", "matchLabels", CLUSTER_NAME_LABEL];
      const selected = valueAt(spec, path);
      if (selected === undefined || typeof spec.clusterName !== "string" || selected === spec.clusterName) return;
      report(path, `must agree with clusterName, which is ${describeValue(spec.clusterName)}`);
    }),
  );

/** Says where a policy will act on more than its writer may expect. */
export function warnOfReach(reading: Reading, selector: LabelSelector): void {
  if (selectsEverything(selector)) {
    reading.warn(["spec", "selector"], "is empty, so it selects every Machine of the cluster, the control plane too");
  }
  const paused = ["metadata", "annotations", PAUSED_ANNOTATION];
  if (reading.at(paused) !== undefined) {
    reading.warn(paused, "is left out: the policy is not paused", "Place a hold to stop its repairs.");
  }
}

export const machineHealthCheck: Dialect = {
  group: CLUSTER_API_GROUP,
  kind: "MachineHealthCheck",
  versions: CLUSTER_API_VERSIONS,
  read(reading, { scope, version }) {
    checkEnvelope(reading);
    const name = nameOf(reading);
    const namespace = namespaceOf(reading) ?? scope.namespace;
    const spec = readHealthBlock(reading, ["spec"], specSchema, layoutOf(version));
    if (!spec) return [];

    const { clusterName: cluster, ...settings } = spec;
    warnOfReach(reading, spec.selector);
    return [
      policyManifest(name, { clusterSelector: clusterSelectorFor({ ...scope, cluster, namespace }), ...settings }),
    ];
  },
};
