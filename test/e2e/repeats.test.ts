import { expect, test } from "vitest";
import { json, output, pointAt } from "../cli/support.ts";
import { LONG_NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const SYSTEM_UUID = "8F1C2D4E-77AA-4B19-9C03-5D6E7F801234";
const HOST = `uuid:${SYSTEM_UUID.toLowerCase()}`;
const remediation = { maxInFlight: "100%", brakes: { chain: { enabled: false } } };
const stopAt = (count: number) => ({ remediation: { ...remediation, repeats: { count, withinSeconds: 86_400 } } });

test("a host is followed across Machines and a restart, and is stopped at its second failure", async () => {
  const { sim, api, service, untilWritten, repairs } = await startFleet({ clusters: { gpu: 6 }, policy: stopAt(2) });
  const onHost = (name: string) =>
    sim.patch({ kind: "Node", name, cluster: "gpu" }, { status: { nodeInfo: { systemUUID: SYSTEM_UUID } } });
  onHost("gpu-m0");
  sim.setCondition("gpu", "gpu-m0", LONG_NOT_READY);
  await untilWritten("marked", "gpu-m0");
  await api.untilRepair("gpu-m0", "IN_PROGRESS");
  const next = sim.replaceMachine("gpu", "gpu-m0");
  sim.joinNode("gpu", next);
  onHost(next);
  await api.untilRepair("gpu-m0", "REPLACED");
  await service.stop();

  const second = await startService({ databaseUrl: service.databaseUrl });
  pointAt(second);
  const fromAt = new Date(second.backend.now()).toISOString();
  sim.setCondition("gpu", next, { ...LONG_NOT_READY, status: "Unknown" });
  const held = () => json`get machines --hold repeat-offender`;
  await until("it is held", async () => JSON.stringify(await held()).includes(next));
  expect(repairs("marked")).toEqual(["gpu-m0"]);
  expect(await output`get hosts`).toMatch(new RegExp(`${HOST} +gpu +${next} +2 +2 +2 `));
  expect(await output`get alerts`).toContain(`Its host ${HOST} has failed at least 2 times`);

  // A preview counts the failure that has ended, and a replay one from before its range, so only a higher count adds a repair.
  const files = [{ name: "draft.json", content: JSON.stringify(workersPolicy(stopAt(3))) }];
  const preview =
    "query($files: [ManifestFileInput!]!) { policyPreview(input: { files: $files }) { preview { changedCount } } }";
  const changedBy = async (count: number) => {
    const draft = [{ name: "draft.json", content: JSON.stringify(workersPolicy({ ...stopAt(count), priority: 1 })) }];
    return (await second.query(preview, { files: draft })).policyPreview.preview.changedCount;
  };
  expect([await changedBy(2), await changedBy(3)]).toEqual([0, 1]);
  const start =
    "mutation($input: ReplayStartInput!) { replayStart(input: $input) { replay { id } userErrors { message } } }";
  const { replay } = await second.mutate(start, { input: { files, fromAt } });
  const read = "query($id: ID!) { replay(id: $id) { state summary { added dropped } } }";
  const summary = await until("the replay ends", async () => {
    const found = (await second.query(read, { id: replay.id })).replay;
    return found.state === "COMPLETED" && found.summary;
  });
  expect(summary).toEqual({ added: 1, dropped: 0 });

  await output`reset chain ${next}`;
  await untilWritten("marked", next);
});
