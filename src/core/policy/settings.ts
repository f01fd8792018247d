import type { IntOrPercent } from "../model/basics.ts";
import type { BrakeSettings, Freeze, Maintenance, RemediationSpec, Repeats, TriggerIf } from "../model/policy.ts";
import type { Step } from "../steps/index.ts";

/** A policy's `remediation` block with every default filled in. */
export interface RepairSettings {
  triggerIf: TriggerIf | undefined;
  /** Null: the provider's default. */
  maxInFlight: IntOrPercent | null;
  steps: Step[];
  repeats: Repeats | null;
  recoverySeconds: number;
  giveUpAfterSeconds: number;
  maintenance: Maintenance | null;
  freezes: Freeze[] | null;
  brakes: { [Name in keyof BrakeSettings]-?: Required<NonNullable<BrakeSettings[Name]>> };
}

const OUTAGE = { enabled: true, percent: 60, minNodes: 3, deletedNodesAfterSeconds: 1800 };

export function repairSettings(spec: RemediationSpec = {}): RepairSettings {
  const { brakes = {}, templateRef } = spec;
  return {
    triggerIf: spec.triggerIf,
    maxInFlight: spec.maxInFlight ?? null,
    steps: spec.steps?.length
      ? spec.steps
      : [templateRef ? { action: "Template", templateRef } : { action: "Replace" }],
    repeats: spec.repeats ?? null,
    recoverySeconds: spec.recoverySeconds ?? 0,
    giveUpAfterSeconds: spec.giveUpAfterSeconds ?? 3600,
    maintenance: spec.maintenance ?? null,
    freezes: spec.freezes ?? null,
    brakes: {
      clusterOutage: withDefaults(OUTAGE, brakes.clusterOutage),
      zoneOutage: withDefaults(OUTAGE, brakes.zoneOutage),
      controlPlane: withDefaults({ enabled: true }, brakes.controlPlane),
      upgrading: withDefaults({ enabled: true, expiresAfterSeconds: 3600 }, brakes.upgrading),
      chain: withDefaults({ enabled: true, retryLimit: 3, backoffSeconds: 60, resetAfterSeconds: 3600 }, brakes.chain),
    },
  };
}

/** For a Machine that no policy governs. */
export const DEFAULT_SETTINGS: RepairSettings = repairSettings();

function withDefaults<T extends object>(defaults: T, given: object = {}): T {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}
