// Servers that all test files share. One process owns them and starts each when a file first asks for it over a
// socket, so a run of pure tests starts none.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { onCleanup } from "./cleanup.ts";

export const SOCKET_VARIABLE = "FLEETMEDIC_TEST_SERVERS";
/** The console is built for each run, also where the servers are kept between runs. */
export const CONSOLE_SOCKET_VARIABLE = "FLEETMEDIC_TEST_CONSOLE";

export type SharedServer = "postgres" | "redis" | "management" | "workload" | "console";
export type Starters = Partial<Record<SharedServer, () => Promise<unknown>>>;

export async function offerSharedServers(socketPath: string, starters: Starters): Promise<void> {
  const started = new Map<SharedServer, Promise<unknown> | undefined>();
  async function answer(name: SharedServer) {
    if (!started.has(name)) started.set(name, starters[name]?.());
    return { address: await started.get(name) };
  }
  const server = createServer((socket) => {
    socket.on("error", () => {});
    socket.once("data", (name) => {
      void answer(String(name) as SharedServer)
        .catch((error: unknown) => ({ problem: String(error) }))
        .then((reply) => socket.end(JSON.stringify(reply)));
    });
  });
  await once(server.listen(socketPath), "listening");
  onCleanup(() => server.close());
}

/** Outside a test run nobody offers servers, so the caller gets one of its own. */
export function sharedServer<Address>(name: SharedServer, start: () => Promise<Address>): () => Promise<Address> {
  let address: Promise<Address> | undefined;
  async function ask(): Promise<Address> {
    const socketPath = process.env[name === "console" ? CONSOLE_SOCKET_VARIABLE : SOCKET_VARIABLE];
    if (!socketPath) return start();
    const socket = connect(socketPath);
    socket.write(name);
    const reply = JSON.parse(await text(socket));
    if (reply.problem) throw new Error(`The shared ${name} server did not start: ${reply.problem}`);
    return reply.address;
  }
  return () => (address ??= ask());
}
