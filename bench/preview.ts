import assert from "node:assert/strict";
import type { FleetRow } from "./fleet.ts";
import { percentile, secondsFor } from "./measure.ts";
import type { Figure } from "./report.ts";
import type { Service } from "./service.ts";

const RUNS = 3;

const PREVIEW = `query($input: PolicyPreviewInput!) { policyPreview(input: $input) { preview {
  machineCount newlyCondemnedCount clusters { nodes { clusterName changes { machineName effect } } } } } }`;

/** A new version of the benchmark's policy. */
export function draftFiles(rule: { type: string; status: string; timeoutSeconds: number }): object[] {
  const spec = { selector: { matchLabels: { pool: "workers" } }, checks: { unhealthyNodeConditions: [rule] } };
  const manifest = { apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name: "workers" }, spec };
  return [{ name: "draft.json", content: JSON.stringify(manifest) }];
}

async function measure(service: Service, title: string, status: string, expected: object): Promise<Figure[]> {
  const input = { files: draftFiles({ type: "Ready", status, timeoutSeconds: 60 }) };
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
    { what: title, unit: "s", value: percentile(times, 50), limit: 5 },
    { what: "CPU time for it, Postgres included", unit: "s", value: cpuSeconds },
  ];
}

export const preview: FleetRow = ({ machines }) =>
  Promise.resolve(async ({ service }) => [
    ...(await measure(service, `Preview of ${machines} Machines, none changing`, "False", {
      machineCount: machines,
      newlyCondemnedCount: 0,
    })),
    ...(await measure(service, `Preview of ${machines} Machines, all condemned`, "True", {
      machineCount: machines,
      newlyCondemnedCount: machines,
    })),
  ]);
