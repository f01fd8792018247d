import type { HealthBlock } from "../../../core/model/facts.ts";
import type { PolicyVersion } from "../../../core/model/policy.ts";
import { conditionTest, mistakesIn } from "../../../core/policy/mistakes.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "../../../core/policy/rules.ts";
import type { NativeDeliveryState } from "../../../core/rollout/delivery.ts";
import { isKubeError, type KubeError } from "../../../kube/errors.ts";
import { isManagerConflict, type Writer } from "./api.ts";

/** What one policy should come to in one cluster. */
export interface DeliveryOrder extends Writer {
  cluster: { uid: string; namespace: string; name: string };
  /** We wrote the wanted version here, so if it is missing somebody removed it. */
  written: boolean;
  /** Discard other managers' edits to what we wrote. */
  restore: boolean;
}

export interface DeliveryOutcome {
  state: NativeDeliveryState;
  message: string;
  /** The version that we have written for this cluster itself; null where it has none or its class carries it. */
  deliveredVersion: number | null;
}

export function failureOf(error: KubeError): Pick<DeliveryOutcome, "state" | "message"> {
  const { message } = error;
  if (isManagerConflict(error)) return { state: "CONFLICT", message };
  // An apply of a field that the CRD lacks is answered with a 500.
  const refused = isKubeError(error, "invalid", "permission") || message.includes("not declared in schema");
  return refused
    ? { state: "REFUSED", message: `The management cluster refused it: ${message}` }
    : { state: "FAILED", message: `The management cluster could not be used: ${message}` };
}

/** A block with the defaults that Cluster API's webhook fills in, so that those are not taken for drift. */
export function meaningOf({ checks, remediation }: HealthBlock): HealthBlock {
  return {
    checks: { nodeStartupTimeoutSeconds: DEFAULT_STARTUP_TIMEOUT_SECONDS, ...checks },
    remediation: { ...remediation, triggerIf: { unhealthyLessThanOrEqualTo: "100%", ...remediation?.triggerIf } },
  };
}

/** Whether a block has one of the version's mistaken rules. An earlier release delivered those, so it is not drift. */
export function keepsMistake(found: HealthBlock | null, { spec }: PolicyVersion): boolean {
  const own = mistakesIn(spec.checks).map(({ rule }) => conditionTest(rule));
  return mistakesIn(found?.checks).some(({ rule }) => own.includes(conditionTest(rule)));
}
