// Holds the local servers as `serve` does, in a process that a test can signal or kill.
import { startLocalServers } from "../../src/app/local/index.ts";
import { createLogger } from "../../src/config/logger.ts";
import { loadSettings } from "../../src/config/settings.ts";

const servers = await startLocalServers(loadSettings(), createLogger("silent"));
process.once("SIGTERM", () => void servers.stop());
console.log(JSON.stringify(servers));
