import { setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { run } from "./cli/run.ts";

// Node gives up on an address for a name's next after 250 ms: too soon for a distant service, receiver or issuer.
setDefaultAutoSelectFamilyAttemptTimeout(2000);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

await run(process.argv.slice(2), async (speed) => (await import("./demo/run.ts")).runDemo(speed));
