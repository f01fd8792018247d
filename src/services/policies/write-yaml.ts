import { toLiteralYaml, toYaml } from "../../manifests/write.ts";
import type { Caller } from "../caller.ts";
import { requestThreads } from "../threads/pool.ts";

interface Documents {
  objects: Parameters<typeof toYaml>[0];
  /** Whether `${…}` must read back as it is, and not as a variable. */
  literal: boolean;
}

export function writeYaml(caller: Caller, documents: Documents): Promise<string> {
  return requestThreads.run(caller.name, { module: import.meta.url, run: yamlOf, doing: "The export" }, documents);
}

/** Runs in a thread of the pool. */
export function yamlOf({ objects, literal }: Documents): string {
  return literal ? toLiteralYaml(objects) : toYaml(objects);
}
