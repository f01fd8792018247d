import type { Reading } from "../reading.ts";
import { likelySpelling, listWords } from "../spelling.ts";
import { describeValue } from "../tree.ts";
import { clusterClass } from "./cluster-class.ts";
import { cluster } from "./cluster.ts";
import type { Dialect } from "./dialect.ts";
import { clusterMode, healthPolicy, receiver, remediationBudget } from "./fleetmedic.ts";
import { machineDeployment, shoot, worker } from "./gardener.ts";
import { machineHealthCheck } from "./machine-health-check.ts";
import { nodeHealthCheck } from "./node-health-check.ts";
import { openShiftHealthCheck } from "./openshift.ts";

export const DIALECTS: readonly Dialect[] = [
  healthPolicy,
  remediationBudget,
  receiver,
  clusterMode,
  machineHealthCheck,
  openShiftHealthCheck,
  clusterClass,
  cluster,
  shoot,
  worker,
  machineDeployment,
  nodeHealthCheck,
];

/** Kinds whose name alone says that they are meant for us. Many API groups have a Cluster, a Worker or a Receiver. */
const UNMISTAKABLE = [
  healthPolicy,
  remediationBudget,
  clusterMode,
  machineHealthCheck,
  nodeHealthCheck,
  clusterClass,
  shoot,
];

export interface Recognised {
  dialect: Dialect;
  version: string;
}

function refuseApiVersion(reading: Reading, { group, kind, versions }: Dialect, writtenGroup: string | null): null {
  const supported = `Write ${listWords(
    versions.map((version) => `${group}/${version}`),
    "or",
  )}.`;
  if (writtenGroup === null) reading.refuse(["apiVersion"], "is required", supported);
  else if (writtenGroup === group)
    reading.refuse(["apiVersion"], `is not a version of ${kind} that is supported`, supported);
  else if (likelySpelling(writtenGroup, [group])) reading.refuse(["apiVersion"], "is misspelt", supported);
  else {
    const groups = DIALECTS.flatMap((dialect) => (dialect.kind === kind ? dialect.group : []));
    const fix = `Only the ${kind} of ${listWords(groups, "or")} can be read.`;
    reading.refuse(["apiVersion"], `the API group ${writtenGroup} is not supported`, fix);
  }
  return null;
}

function refuseKind(reading: Reading, group: string | null, kind: unknown): null {
  const kinds = [...UNMISTAKABLE, receiver].filter((dialect) => dialect.group === group).map((dialect) => dialect.kind);
  const likely = typeof kind === "string" && kind.length > 10 ? likelySpelling(kind, kinds) : null;
  if (likely !== null)
    reading.refuse(["kind"], `${describeValue(kind)} is not a known kind`, `Did you mean ${likely}?`);
  else if (kinds.length > 0 && kind === undefined) reading.refuse(["kind"], "is required");
  else if (group === healthPolicy.group)
    reading.refuse(["kind"], `must be ${listWords(kinds, "or")}, not ${describeValue(kind)}`);
  return null;
}

/** Null for an object that is none of our business, or one that was refused. */
export function recognise(reading: Reading): Recognised | null {
  const apiVersion = reading.at(["apiVersion"]);
  const kind = reading.at(["kind"]) ?? undefined;
  const [group = null, version = ""] = typeof apiVersion === "string" ? apiVersion.split("/") : [];
  const dialect = DIALECTS.find((candidate) => candidate.group === group && candidate.kind === kind);
  if (dialect?.versions.includes(version)) return { dialect, version };

  // Flux's Receivers, which may lie beside ours, always name their own group.
  const mayBeOurs = group === null || !group.includes(".") || group.includes(receiver.group);
  const meant = dialect ?? [...UNMISTAKABLE, ...(mayBeOurs ? [receiver] : [])].find((each) => each.kind === kind);
  if (!meant) return refuseKind(reading, group, kind);
  reading.take(["apiVersion"]);
  return refuseApiVersion(reading, meant, group);
}
