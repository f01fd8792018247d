// The limit for any client in Node.js: it lists and watches the same streams, parses them, and keeps nothing.
import type { IncomingMessage } from "node:http";
import { Agent, get } from "node:https";
import { buffer } from "node:stream/consumers";

interface Kubeconfig {
  clusters: [{ cluster: { server: string; "certificate-authority-data": string } }];
  users: [{ user: { token: string } }];
}
interface Page {
  metadata: { resourceVersion: string; continue?: string };
  items: { data?: { value: string } }[];
}
type Open = (path: string) => Promise<IncomingMessage>;

const AT_ONCE = 32;
let events = 0;

function connect(kubeconfig: string): Open {
  const { clusters, users } = JSON.parse(kubeconfig) as Kubeconfig;
  const { server, "certificate-authority-data": ca } = clusters[0].cluster;
  const agent = new Agent({ keepAlive: true, ca: Buffer.from(ca, "base64") });
  const headers = { authorization: `Bearer ${users[0].user.token}` };
  return (path) =>
    new Promise((resolve, reject) => get(server + path, { agent, headers }, resolve).on("error", reject));
}

async function list(open: Open, path: string, onPage?: (page: Page) => void): Promise<string> {
  for (let next = ""; ; ) {
    const page = JSON.parse((await buffer(await open(`${path}?limit=250&continue=${next}`))).toString()) as Page;
    onPage?.(page);
    if (!page.metadata.continue) return page.metadata.resourceVersion;
    next = page.metadata.continue;
  }
}

async function follow(open: Open, path: string): Promise<void> {
  const stream = await open(`${path}?watch=true&timeoutSeconds=86400&resourceVersion=${await list(open, path)}`);
  let rest = "";
  stream.on("data", (chunk: Buffer) => {
    // The simulator sends only ASCII, so a chunk never ends within a character.
    const lines = (rest + chunk.toString()).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) if (JSON.parse(line)) events++;
  });
}

async function followFleet(kubeconfig: string): Promise<void> {
  const management = connect(kubeconfig);
  const kubeconfigs: string[] = [];
  await list(management, "/api/v1/secrets", ({ items }) => {
    for (const { data } of items) kubeconfigs.push(Buffer.from(data?.value ?? "", "base64").toString());
  });
  const kinds = ["clusters", "machines", "machinesets", "machinedeployments"];
  await Promise.all(kinds.map((kind) => follow(management, `/apis/cluster.x-k8s.io/v1beta2/${kind}`)));
  const queue = kubeconfigs.values();
  const work = async (): Promise<void> => {
    for (const workload of queue) await follow(connect(workload), "/api/v1/nodes");
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

// Each message is answered with the number of events so far. One that holds a kubeconfig starts the work first.
process.on("message", (kubeconfig: string) => {
  void (kubeconfig ? followFleet(kubeconfig) : Promise.resolve()).then(() => process.send?.(events));
});
process.on("disconnect", () => process.exit());
process.send?.(events);
