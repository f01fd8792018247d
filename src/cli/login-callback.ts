import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { CliError, EXIT } from "./exit.ts";
import { printNote } from "./output.ts";

const CALLBACK_PATH = "/callback";

export interface Callback {
  redirectUri: string;
  /** The query with which the provider sent the person back: to our port, or to an address that they paste. */
  answer(state: string, options: { readsInput: boolean; timeoutSeconds: number }): Promise<string>;
  close(): void;
}

/** Null for an address that is not the answer to this request. Anything on the machine can reach the port. */
function queryIn(address: string, state: string): string | null {
  const url = URL.canParse(address, "http://127.0.0.1") ? new URL(address, "http://127.0.0.1") : null;
  return url?.pathname === CALLBACK_PATH && url.searchParams.get("state") === state ? url.search : null;
}

/** Listens on loopback, as RFC 8252 has native programs do. */
export async function listenForCallback(port: number): Promise<Callback> {
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: unknown) => {
    throw new CliError(
      `Cannot listen on 127.0.0.1:${port} (${(error as NodeJS.ErrnoException).code}). Give another --port.`,
    );
  });
  const stops: (() => void)[] = [() => server.close().closeAllConnections()];
  return {
    redirectUri: `http://127.0.0.1:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`,
    close: () => stops.forEach((stop) => stop()),
    answer: (state, { readsInput, timeoutSeconds }) =>
      new Promise((resolve, reject) => {
        const late = new CliError(`Nobody signed in within ${timeoutSeconds} s.`, EXIT.no);
        const timer = setTimeout(() => reject(late), Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
        stops.push(() => clearTimeout(timer));
        server.on("request", (request, response) => {
          const query = queryIn(request.url ?? "", state);
          response.writeHead(query === null ? 404 : 200, { "content-type": "text/plain; charset=utf-8" });
          if (query === null) response.end("This is not the sign-in that fleetmedic login waits for.\n");
          else
            response.end("You can close this tab. The terminal says whether you are signed in.\n", () =>
              resolve(query),
            );
        });
        if (!readsInput) return;
        const lines = createInterface({ input: process.stdin }).on("line", (line) => {
          const query = queryIn(line.trim(), state);
          if (query !== null) resolve(query);
          else if (line.trim() !== "")
            printNote("That is not the address of this sign-in. Copy all of it from the browser.");
        });
        stops.push(() => lines.close());
      }),
  };
}

/** `onFailure` is called where the machine has no browser. */
export function openBrowser(url: string, onFailure: () => void): void {
  const opener = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] }[process.platform as string];
  const [program = "xdg-open", ...args] = process.env.BROWSER ? [process.env.BROWSER] : (opener ?? []);
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", onFailure)
    .on("exit", (code) => code !== 0 && onFailure())
    .unref();
}
