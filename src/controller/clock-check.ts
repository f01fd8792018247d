import { serverClockBehind } from "../providers/index.ts";
import { clockProblemLogger, disagreementWith } from "../services/clock.ts";
import type { Backend } from "../services/context.ts";
import type { Link } from "./link.ts";

/** Returns a function that says why the timestamps of a link's clusters cannot be compared with our time, if so. */
export function clockCheck(
  backend: Pick<Backend, "clockProblem" | "now" | "log">,
): (link: Pick<Link, "connection" | "registration">) => string | null {
  const loggers = new WeakMap<object, ReturnType<typeof clockProblemLogger>>();
  return (link) => {
    const ours = backend.clockProblem();
    if (ours !== null) return ours;
    const disagreement = disagreementWith(serverClockBehind(link.connection), backend.now());
    const log = loggers.get(link) ?? clockProblemLogger(backend.log.child({ registration: link.registration.name }));
    loggers.set(link, log);
    log(disagreement);
    return disagreement;
  };
}
