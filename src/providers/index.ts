import type { Connection, ConnectOptions } from "./contract.ts";
import { openConnection } from "./feed/connection.ts";
import { LIVE_PROVIDERS } from "./live.ts";
import { PROVIDERS } from "./providers.ts";

export { probe } from "./probe/probe.ts";

/** Starts reading at once. Never throws: whatever goes wrong is reported as `lost`. */
export function connect(options: ConnectOptions): Connection {
  return openConnection(options, PROVIDERS[options.provider], (link) =>
    LIVE_PROVIDERS[options.provider].openLink(link),
  );
}
