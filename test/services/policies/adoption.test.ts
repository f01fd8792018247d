import { beforeAll, expect, it } from "vitest";
import { globalId } from "../../../graphql/ids.ts";
import { NODES_ONLY_FACTS } from "../../../src/providers/nodes-only/stand-in.ts";
import { seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";
import { codes, policyApi, readyFor } from "./support.ts";

let service: TestService;
let api: ReturnType<typeof policyApi>;

beforeAll(async () => {
  service = await startService({ role: "api" });
  api = policyApi(service);
});

async function clusterWith(name: string, namespace: string, ...checks: object[]) {
  const plain = { kind: "MachineHealthCheck", name: "workers", origin: "its origin", selector: {}, paused: false };
  const mirroredChecks = checks.map((check) => ({
    ...plain,
    sharedTimeoutSeconds: null,
    deliveredPolicy: null,
    warnings: [],
    ...readyFor(300),
    ...check,
  }));
  const record = { facts: { ...NODES_ONLY_FACTS, mirroredChecks } };
  return globalId("Cluster", await seedCluster(service, { name, namespace, record }));
}

it("keeps the checks of two clusters of one name apart", async () => {
  const [first, second] = [await clusterWith("twin", "a", {}), await clusterWith("twin", "b", {})];
  await api.adopt({ clusterId: first });

  expect(codes(await api.adopt({ clusterId: second }))).toEqual(["REFUSED"]);
  expect((await api.adopt({ clusterId: second, namePrefix: "twin-b" })).policies).toMatchObject([
    { name: "twin-b-workers" },
  ]);
  expect((await api.get("twin-workers")).activeVersion.spec.clusterSelector.matchLabels).toEqual({
    "fleetmedic/cluster": "twin",
    "fleetmedic/namespace": "a",
    "fleetmedic/management": "main",
  });
});

it("leaves out what we delivered ourselves, and a paused check unless it is named", async () => {
  const ours = { name: "ours", deliveredPolicy: { name: "ours", version: 1 } };
  const clusterId = await clusterWith("some", "a", {}, { name: "paused", paused: true }, ours);

  expect((await api.adopt({ clusterId })).policies).toMatchObject([{ name: "some-workers" }]);
  expect((await api.adopt({ clusterId, checks: ["paused"] })).policies).toMatchObject([{ name: "some-paused" }]);
  expect(codes(await api.adopt({ clusterId, checks: ["ours"] }))).toEqual(["NOT_FOUND"]);
});

it("warns where the copy will not behave as the original does", async () => {
  const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "false", timeoutSeconds: 300 }] };
  const clusterId = await clusterWith(
    "odd",
    "a",
    { name: "shared", sharedTimeoutSeconds: 600 },
    { name: "inert", checks },
  );

  expect((await api.adopt({ clusterId })).warnings).toMatchObject([
    { file: "its origin", message: expect.stringContaining("a deleted Node counts at once") },
    { message: expect.stringContaining("false") },
  ]);
});
