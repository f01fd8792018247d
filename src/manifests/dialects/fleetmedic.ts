import { API_VERSION, type Manifest } from "../manifest.ts";
import { readMetadata } from "../metadata.ts";
import type { Reading } from "../reading.ts";
import { readBudgetSpec, readClusterModeSpec, readPolicyManifestSpec, readReceiverSpec } from "../validate.ts";
import { checkEnvelope, type Dialect } from "./dialect.ts";

function ownKind<Kind extends Manifest["kind"]>(
  kind: Kind,
  readSpec: (reading: Reading) => Extract<Manifest, { kind: Kind }>["spec"] | null,
): Dialect {
  return {
    group: "fleetmedic",
    kind,
    versions: ["v1"],
    read(reading) {
      checkEnvelope(reading);
      const metadata = readMetadata(reading);
      const spec = readSpec(reading);
      return spec ? [{ apiVersion: API_VERSION, kind, metadata, spec } as Manifest] : [];
    },
  };
}

export const healthPolicy = ownKind("HealthPolicy", readPolicyManifestSpec);
export const remediationBudget = ownKind("RemediationBudget", readBudgetSpec);
export const receiver = ownKind("Receiver", readReceiverSpec);
export const clusterMode = ownKind("ClusterMode", readClusterModeSpec);
