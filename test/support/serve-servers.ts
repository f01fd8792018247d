// Keeps the shared test servers up between runs: npm run test:servers [-- SOCKET]
import { join } from "node:path";
import { runCleanups, temporaryFolder } from "./cleanup.ts";
import { offerAll } from "./global-setup.ts";
import { SOCKET_VARIABLE } from "./shared-servers.ts";

const socketPath = process.argv[2] ?? join(temporaryFolder(), "servers.sock");
await offerAll(socketPath);
console.log(`export ${SOCKET_VARIABLE}=${socketPath}`);
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void runCleanups());
