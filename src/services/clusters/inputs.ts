import { CLUSTER_LABEL, type Labels, MANAGEMENT_LABEL, NAMESPACE_LABEL } from "../../core/model/basics.ts";
import { namespaceName } from "../../manifests/schema/fields.ts";
import type { Credentials } from "../../providers/contract.ts";
import type { Filter } from "../../store/sql.ts";
import { refusal } from "../errors.ts";

export type CredentialsInput = Filter<{
  kubeconfig: string;
  inCluster: boolean;
  machinesKubeconfig: string;
  machinesInCluster: boolean;
}>;

export type LabelsInput = Filter<{ setLabels: Labels; removeLabels: string[] }>;

export const BUILT_IN_LABELS = [CLUSTER_LABEL, NAMESPACE_LABEL, MANAGEMENT_LABEL];
const MAX_LABELS = 100;
const MAX_POLL_INTERVAL_SECONDS = 3600;

/** Null where the input names none. */
export function credentialsOf(input: CredentialsInput): Record<"cluster" | "machines", Credentials | null> {
  return {
    cluster: either(input.kubeconfig, input.inCluster, "kubeconfig"),
    machines: either(input.machinesKubeconfig, input.machinesInCluster, "machinesKubeconfig"),
  };
}

function either(
  text: string | null | undefined,
  inCluster: boolean | null | undefined,
  field: string,
): Credentials | null {
  if (typeof text !== "string") return inCluster ? { kind: "inCluster" } : null;
  if (inCluster) throw refusal("INVALID", field, "Give a kubeconfig or ask for in-cluster credentials, not both.");
  return { kind: "kubeconfig", text };
}

export function checkedNamespace(namespace: string | null): string | null {
  if (namespace === null || namespaceName.safeParse(namespace).success) return namespace;
  throw refusal("INVALID", "namespace", "A namespace has up to 63 lower-case letters, digits and dashes.");
}

export function checkedInterval<Seconds extends number | null>(seconds: Seconds): Seconds {
  if (seconds === null || (seconds >= 1 && seconds <= MAX_POLL_INTERVAL_SECONDS)) return seconds;
  throw refusal(
    "INVALID",
    "pollIntervalSeconds",
    `The interval must be from 1 to ${MAX_POLL_INTERVAL_SECONDS} seconds.`,
  );
}

export function editedLabels(labels: Labels, { setLabels, removeLabels }: LabelsInput, field = "setLabels"): Labels {
  const builtIn = [...Object.keys(setLabels ?? {}), ...(removeLabels ?? [])].find((key) =>
    BUILT_IN_LABELS.includes(key),
  );
  if (builtIn) throw refusal("INVALID", field, `${builtIn} is a built-in label and cannot be changed.`);
  const kept = Object.entries(labels).filter(([key]) => !removeLabels?.includes(key));
  const edited = { ...Object.fromEntries(kept), ...setLabels };
  if (Object.keys(edited).length > MAX_LABELS)
    throw refusal("INVALID", field, `At most ${MAX_LABELS} labels may be set.`);
  return edited;
}

/** An input field that is left out keeps its value, while null is a value like any other. */
export function orKept<Value>(given: Value | undefined, present: Value): Value {
  return given === undefined ? present : given;
}
