import assert from "node:assert/strict";
import type { Checks } from "../src/core/model/policy.ts";
import type { FleetRow } from "./fleet.ts";
import { percentile, secondsFor } from "./measure.ts";
import type { Figure } from "./report.ts";
import type { Service } from "./service.ts";

const RUNS = 3;

const PREVIEW = `query($input: PolicyPreviewInput!) { policyPreview(input: $input) { preview {
  machineCount newlyCondemnedCount clusters { nodes { clusterName changes { machineName effect } } } } } }`;

export const NOT_READY_FOR_A_MINUTE: Checks = {
  unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 60 }],
};
const ALWAYS: Checks = { unhealthyExpressions: [{ name: "always", expression: "true", timeoutSeconds: 0 }] };

/** A new version of the benchmark's policy. */
export function draftFiles(checks: Checks): object[] {
  const spec = { selector: { matchLabels: { pool: "workers" } }, checks };
  const manifest = { apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name: "workers" }, spec };
  return [{ name: "draft.json", content: JSON.stringify(manifest) }];
}

async function measure(service: Service, title: string, checks: Checks, expected: object): Promise<Figure[]> {
  const input = { files: draftFiles(checks) };
  const cpuBefore = service.usageWithServers().cpuSeconds;
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    times.push(
      await secondsFor(async () => {
        const { policyPreview } = await service.query<{ policyPreview: { preview: object } }>(PREVIEW, { input });
        assert.deepEqual({ ...policyPreview.preview, clusters: null }, { ...expected, clusters: null });
      }),
    );
  }
  const cpuSeconds = (service.usageWithServers().cpuSeconds - cpuBefore) / RUNS;
  return [
    { what: title, unit: "s", value: percentile(times, 50), limit: 2 },
    { what: "CPU time for it, Postgres included", unit: "s", value: cpuSeconds },
  ];
}

export const preview: FleetRow = ({ machines }) =>
  Promise.resolve(async ({ service }) => [
    ...(await measure(service, `Preview of ${machines} Machines, none changing`, NOT_READY_FOR_A_MINUTE, {
      machineCount: machines,
      newlyCondemnedCount: 0,
    })),
    ...(await measure(service, `Preview of ${machines} Machines, all condemned`, ALWAYS, {
      machineCount: machines,
      newlyCondemnedCount: machines,
    })),
  ]);
