import type { IntOrPercent, Labels } from "../../core/model/basics.ts";
import type { HealthBlock } from "../../core/model/facts.ts";
import { liveHealthBlock } from "../../manifests/live.ts";
import type { DeliveredPolicy } from "../tags.ts";
import type { CapiVersion } from "./names.ts";
import { type DeliveredBlock, deliveredBlocks } from "./native/tags.ts";

/** The health settings of a control plane or a MachineDeployment, in a class or in a Cluster's topology. */
export interface HealthPart {
  block: HealthBlock | null;
  maxInFlight: IntOrPercent | null;
  enabled: boolean | null;
  /** Set where native delivery wrote the block. */
  deliveredPolicy: DeliveredPolicy | null;
  warnings: string[];
}

export const EMPTY_PART: HealthPart = {
  block: null,
  maxInFlight: null,
  enabled: null,
  deliveredPolicy: null,
  warnings: [],
};

/** Reads the parts of one Cluster or ClusterClass, and gathers what is wrong with them. */
export class PartReader {
  readonly #version: CapiVersion;
  readonly #delivered: DeliveredBlock[];
  readonly #errors: string[] = [];

  constructor(version: CapiVersion, annotations: Labels) {
    this.#version = version;
    this.#delivered = deliveredBlocks(annotations);
  }

  /** `name` is null for the control plane. A malformed part reads as one that sets nothing. */
  read(name: string | null, holder: unknown): HealthPart {
    if (holder === undefined || holder === null) return EMPTY_PART;
    const live = liveHealthBlock(holder);
    if (live.kind === "malformed") {
      this.#errors.push(`${name ?? "controlPlane"}: ${live.message}`);
      return EMPTY_PART;
    }
    const { block, enabled, warnings } = live;
    // v1beta1 keeps maxInFlight outside the health check, so there it does not define one.
    const defined = block !== null && !(this.#version === "v1beta1" && setsOnlyMaxInFlight(block));
    const delivered = this.#delivered.find(({ parts }) => parts.includes(name));
    return {
      block: defined ? block : null,
      maxInFlight: block?.remediation?.maxInFlight ?? null,
      enabled,
      deliveredPolicy: defined && delivered ? { name: delivered.policy, version: delivered.version } : null,
      warnings,
    };
  }

  /** Null if every part could be read. */
  failure(): string | null {
    return this.#errors.join("; ") || null;
  }
}

export function setsOnlyMaxInFlight({ checks, remediation }: HealthBlock): boolean {
  return Object.keys(checks ?? {}).length === 0 && Object.keys(remediation ?? {}).join() === "maxInFlight";
}
