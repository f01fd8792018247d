import { z } from "zod";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { HealthBlock } from "../../core/model/facts.ts";
import type { Checks } from "../../core/model/policy.ts";
import { mistakesIn } from "../../core/policy/mistakes.ts";
import { warnOfMistake } from "../health-block.ts";
import { type Manifest, policyManifest } from "../manifest.ts";
import type { Reading } from "../reading.ts";
import { nodeConditionType } from "../schema/checks.ts";
import { flag, namespaceName } from "../schema/fields.ts";
import { labelValue, selectorSchema } from "../schema/selector.ts";
import { type Path, withoutEmpty } from "../tree.ts";
import {
  allowOnly,
  clusterSelectorFor,
  type Dialect,
  joinName,
  nameOf,
  namespaceOf,
  optionalSeconds,
  type ImportScope,
  warnOfNoScope,
} from "./dialect.ts";
import { refuseStraySettings } from "./stray-settings.ts";

/** machine-controller-manager's own check, with its defaults. */
export function gardenerChecks(
  types = ["KernelDeadlock", "ReadonlyFilesystem", "DiskPressure", "NetworkUnavailable"],
  timeoutSeconds = GARDENER_HEALTH_SECONDS,
  nodeStartupTimeoutSeconds = 1200,
): Checks {
  const rules = types.map((type) => ({ type, statusNot: "False", timeoutSeconds }));
  const ready = { type: "Ready", statusNot: "True", timeoutSeconds };
  return { nodeStartupTimeoutSeconds, unhealthyNodeConditions: [ready, ...rules] };
}

export const GARDENER_HEALTH_SECONDS = 600;
const POOL_LABEL = "worker.gardener.cloud/pool";
const BLOCK_KEY = "machineControllerManager";

const POOL_SETTINGS = [
  "machineHealthTimeout",
  "machineCreationTimeout",
  "machineDrainTimeout",
  "maxEvictRetries",
  "nodeConditions",
  "inPlaceUpdateTimeout",
  "disableHealthTimeout",
  "machinePreserveTimeout",
  "autoPreserveFailedMachineMax",
];

const conditionList = z.preprocess(
  (input) =>
    typeof input === "string"
      ? input
          .split(",")
          .map((type) => type.trim())
          .filter(Boolean)
      : input,
  z.array(nodeConditionType).max(99),
);

function warnOfLeftOut(reading: Reading, base: Path): void {
  for (const key of ["inPlaceUpdateTimeout", "machinePreserveTimeout"]) {
    if (reading.has([...base, key]))
      reading.warn([...base, key], "has no equivalent, and is left to machine-controller-manager");
  }
  const preserve = [...base, "autoPreserveFailedMachineMax"];
  if (reading.has(preserve) && reading.at(preserve) !== 0) {
    reading.warn(preserve, "has no equivalent: a Machine that this policy replaces is not preserved");
  }
}

/** Null where the pool has turned its health timeout off. */
function readSettings(reading: Reading, base: Path, [healthKey, creationKey]: [string, string]): HealthBlock | null {
  warnOfLeftOut(reading, base);
  if (reading.optional(flag, [...base, "disableHealthTimeout"])) {
    reading.warn([...base, "disableHealthTimeout"], "is true, so this pool gives no policy");
    return null;
  }
  const timeoutSeconds = optionalSeconds(reading, [...base, healthKey]);
  const creationSeconds = optionalSeconds(reading, [...base, creationKey]);
  if (creationSeconds !== undefined && creationSeconds < 30)
    reading.refuse([...base, creationKey], "must be at least 30s");
  const listed = reading.optional(conditionList, [...base, "nodeConditions"]) ?? [];
  // Listing Ready would condemn every healthy Node.
  if (listed.includes("Ready"))
    reading.refuse([...base, "nodeConditions"], "must not list Ready, which is always checked");
  const checks = gardenerChecks(listed.length > 0 ? listed : undefined, timeoutSeconds, creationSeconds);
  for (const mistake of mistakesIn(checks)) warnOfMistake(reading, [...base, "nodeConditions"], mistake);
  return { checks, remediation: { maxInFlight: 1 } };
}

function warnOfTimers(reading: Reading): void {
  const message =
    "gives each condition its own timer and acts on a deleted Node at once, where machine-controller-manager has one timer for all";
  reading.warn(["kind"], message);
}

/** A shoot is registered under any name, so its namespace in the seed is what identifies it. */
function shootSelector(
  reading: Reading,
  scope: ImportScope,
  seedNamespace: string | undefined,
): { clusterSelector?: LabelSelector } {
  const clusterSelector = clusterSelectorFor(
    scope.cluster === undefined ? { ...scope, namespace: seedNamespace ?? scope.namespace } : scope,
  );
  if (!clusterSelector) warnOfNoScope(reading);
  return withoutEmpty({ clusterSelector });
}

function readPools(
  reading: Reading,
  list: Path,
  clustersOf: (name: string) => { clusterSelector?: LabelSelector },
): Manifest[] {
  const pools = reading.items(list);
  refuseStraySettings(reading, {
    root: ["spec"],
    holders: pools,
    blockKeys: [BLOCK_KEY],
    settingKeys: ["machineHealthTimeout", "machineCreationTimeout", "nodeConditions"],
    opaqueKeys: ["providerConfig", "infrastructureConfig", "controlPlaneConfig", "labels", "annotations"],
  });
  if (pools.length === 0) return [];
  const name = nameOf(reading);
  const clusters = clustersOf(name);
  warnOfTimers(reading);
  return pools.flatMap((path) => {
    const pool = reading.parse(labelValue, [...path, "name"]) ?? "";
    if (reading.has([...path, BLOCK_KEY])) reading.parse(z.looseObject({}), [...path, BLOCK_KEY]);
    allowOnly(reading, [...path, BLOCK_KEY], POOL_SETTINGS);
    warnOfLeftOut(reading, path);
    const block = readSettings(reading, [...path, BLOCK_KEY], ["machineHealthTimeout", "machineCreationTimeout"]);
    const selector = { matchLabels: { [POOL_LABEL]: pool } };
    return block ? [policyManifest(joinName(name, pool), { ...clusters, selector, ...block })] : [];
  });
}

function seedNamespaceOf(reading: Reading, name: string, scope: ImportScope): string | undefined {
  const project = /^garden(?:-(.+))?$/.exec(namespaceOf(reading) ?? "");
  const guessed = project ? `shoot--${project[1] ?? "garden"}--${name}` : undefined;
  return reading.optional(namespaceName, ["status", "technicalID"]) ?? scope.namespace ?? guessed;
}

export const shoot: Dialect = {
  group: "core.gardener.cloud",
  kind: "Shoot",
  versions: ["v1beta1", "v1alpha1"],
  read: (reading, { scope }) =>
    readPools(reading, ["spec", "provider", "workers"], (name) => {
      const namespace = seedNamespaceOf(reading, name, scope);
      return shootSelector(
        reading,
        namespace === undefined ? { cluster: name, ...withoutEmpty(scope) } : scope,
        namespace,
      );
    }),
};

export const worker: Dialect = {
  group: "extensions.gardener.cloud",
  kind: "Worker",
  versions: ["v1alpha1"],
  read: (reading, { scope }) =>
    readPools(reading, ["spec", "pools"], () => shootSelector(reading, scope, namespaceOf(reading))),
};

export const machineDeployment: Dialect = {
  group: "machine.sapcloud.io",
  kind: "MachineDeployment",
  versions: ["v1alpha1"],
  read(reading, { scope }) {
    const name = nameOf(reading);
    const settings = ["spec", "template", "spec"];
    const keys = ["healthTimeout", "creationTimeout", "nodeConditions", "disableHealthTimeout"];
    refuseStraySettings(reading, {
      root: ["spec"],
      holders: [settings],
      blockKeys: keys,
      settingKeys: [],
      opaqueKeys: ["labels", "annotations", "matchLabels"],
    });
    const selector = reading.parse(selectorSchema, ["spec", "selector"]);
    const clusters = shootSelector(reading, scope, namespaceOf(reading));
    warnOfLeftOut(reading, ["spec"]);
    const block = readSettings(reading, settings, ["healthTimeout", "creationTimeout"]);
    if (!selector || !block) return [];
    warnOfTimers(reading);
    return [policyManifest(name, { ...clusters, selector, ...block })];
  },
};
