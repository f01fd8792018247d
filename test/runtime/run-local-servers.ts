// Holds the local servers as `serve` does, in a process that a test can signal or kill.
import { startLocalServers } from "../../src/runtime/local/index.ts";
import { createLogger } from "../../src/runtime/logger.ts";
import { loadSettings } from "../../src/runtime/settings.ts";

const servers = await startLocalServers(loadSettings(), createLogger("silent"));
process.once("SIGTERM", () => void servers.stop());
console.log(JSON.stringify(servers));
