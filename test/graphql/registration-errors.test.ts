import { beforeAll, expect, test } from "vitest";
import { freePort } from "../../src/app/local/ports.ts";
import { type KubeServer, managementServer, workloadServer } from "../support/kube.ts";
import { startService, type TestService } from "../support/service.ts";
import { act } from "./seed.ts";

let management: KubeServer;
let workload: KubeServer;
let service: TestService;

beforeAll(async () => {
  [management, workload, service] = await Promise.all([
    managementServer(),
    workloadServer(),
    startService({ role: "api" }),
  ]);
});

const NODES = { apiGroups: [""], resources: ["nodes"], verbs: ["get", "list"] };
const pair = (machinesKubeconfig: string) => ({
  kubeconfig: workload.kubeconfig(),
  machinesKubeconfig,
  namespace: "default",
});

test.each([
  [
    "ADDRESS",
    "kubeconfig",
    "refused",
    async () => ({ kubeconfig: workload.kubeconfig(undefined, `https://127.0.0.1:${await freePort()}`) }),
  ],
  ["CERTIFICATE", "kubeconfig", "not trusted", () => ({ kubeconfig: workload.kubeconfig(undefined, management.url) })],
  ["CREDENTIALS", "machinesKubeconfig", "401", () => pair(management.kubeconfig("wrong-s3cret"))],
  [
    "PERMISSION",
    "kubeconfig",
    "watch on nodes",
    async () => ({ kubeconfig: (await workload.createUser([NODES])).kubeconfig }),
  ],
  ["UNSUPPORTED", "machinesKubeconfig", "serves neither", () => pair(workload.kubeconfig())],
])("registering a real API server fails as %s on %s, saying %j", async (code, field, words, input) => {
  const { userErrors } = await act(
    service,
    "clusterRegister",
    "ClusterRegisterInput",
    { name: "real", ...(await input()) },
    "",
  );
  expect(userErrors).toMatchObject([{ code, field, message: expect.stringContaining(words) }]);
  for (const secret of [workload.token, "wrong-s3cret"]) expect(JSON.stringify(userErrors)).not.toContain(secret);
  expect((await service.query("{ registrations { totalCount } }")).registrations.totalCount).toBe(0);
});
