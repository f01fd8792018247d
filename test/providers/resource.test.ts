import { expect, test } from "vitest";
import { servedResources } from "../../src/providers/resource.ts";
import { reply, scriptedServer } from "../kube/support.ts";
import { clientOf } from "../simulator/support.ts";

async function servedBehind404(body: unknown) {
  const server = await scriptedServer((_request, response) => reply(response, 404, body));
  return servedResources(clientOf(server.kubeconfig()), "example.com/v1");
}
const notFound = (details: object) => ({ kind: "Status", reason: "NotFound", code: 404, details });

test.each(["404 page not found", notFound({})])("a group that is answered with %j is not served", async (body) => {
  expect(await servedBehind404(body)).toEqual([]);
});

test("a gateway that has lost its cluster says nothing of what is served", async () => {
  await expect(servedBehind404(notFound({ name: "c-x7k2", kind: "clusters" }))).rejects.toThrow("HTTP 404");
});
