import type { Logger } from "pino";
import type { Instant } from "../core/model/basics.ts";
import type { Broker } from "../queue/broker.ts";
import type { Settings } from "../config/settings.ts";
import type { Database } from "../store/database.ts";
import type { Cipher } from "./cipher.ts";
import type { PostgresProbe } from "./health/postgres-probe.ts";

/** All that a process has opened. Wiring holds it whole; each use case picks the parts that it needs. */
export interface Backend {
  database: Database;
  /** For a thread, which must open connections of its own. */
  databaseUrl: string;
  probePostgres: PostgresProbe;
  broker: Broker;
  cipher: Cipher;
  settings: Settings;
  log: Logger;
  /** Where people reach the service, with no slash at the end: its public URL, else this process's own address. */
  serviceUrl: () => string;
  /** Follows Postgres's clock, so that processes whose own clocks differ agree. */
  now: () => Instant;
  /** Why `now` cannot be trusted; null if it can. */
  clockProblem: () => string | null;
}
