import { budgetManifest, policyManifest } from "../manifest.ts";
import { readBudgetSpec, readPolicySpec } from "../validate.ts";
import { checkEnvelope, type Dialect, nameOf } from "./dialect.ts";

export const healthPolicy: Dialect = {
  group: "fleetmedic",
  kind: "HealthPolicy",
  versions: ["v1"],
  read(reading) {
    checkEnvelope(reading);
    const name = nameOf(reading);
    const spec = readPolicySpec(reading);
    return spec ? [policyManifest(name, spec)] : [];
  },
};

export const remediationBudget: Dialect = {
  group: "fleetmedic",
  kind: "RemediationBudget",
  versions: ["v1"],
  read(reading) {
    checkEnvelope(reading);
    const name = nameOf(reading);
    const spec = readBudgetSpec(reading);
    return spec ? [budgetManifest(name, spec)] : [];
  },
};
