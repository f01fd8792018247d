import { authorization, request, send } from "../cli/client.ts";
import { ExplainMachine } from "../cli/generated/operations.ts";
import { GPU_ALERT } from "./policies.ts";
import type { Scenario } from "./scenario.ts";
import type { SeededRandom } from "./seeded-random.ts";

const GPU_ALERT_CLUSTER = "data-prod-fra";

/** Sends what an Alertmanager would. */
async function deliver(status: "firing" | "resolved", nodes: string[], startsAt: string): Promise<void> {
  const alerts = nodes.map((node) => ({
    status,
    startsAt,
    labels: { alertname: GPU_ALERT, cluster: GPU_ALERT_CLUSTER, node, gpu: "3" },
    annotations: { summary: "GPU 3 has fallen off the bus" },
  }));
  const response = await send("/signals/alertmanager", {
    method: "POST",
    headers: { ...(await authorization()), "content-type": "application/json" },
    body: JSON.stringify({ alerts }),
  });
  if (!response.ok) throw new Error(`The alert was refused: ${await response.text()}`);
}

export async function gpuAlert(scenario: Scenario, random: SeededRandom): Promise<void> {
  const { narrator } = scenario;
  const node = random.pick(scenario.workers(GPU_ALERT_CLUSTER));
  const startsAt = new Date().toISOString();
  await deliver("firing", [node, "retired-7"], startsAt);
  narrator.say(`${node} is Ready, but Alertmanager reports ${GPU_ALERT} on it, and on a Node that does not exist.`);
  await scenario.until(`${node} is replaced`, async () => {
    const { machine } = await request(ExplainMachine, { name: node });
    return machine?.remediations.nodes[0]?.state === "REPLACED";
  });
  await deliver("resolved", [node], startsAt);
  narrator.say(`Its policy has a rule on that alert, so ${node} was replaced, under the same brakes as for any fault.`);
  narrator.suggest("get signals --all", `history ${node}`);
}
