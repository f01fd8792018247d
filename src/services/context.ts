import type { Logger } from "pino";
import type { Instant } from "../core/model/basics.ts";
import type { Broker } from "../queue/broker.ts";
import type { Settings } from "../config/settings.ts";
import type { Database } from "../store/database.ts";
import type { Cipher } from "./cipher.ts";
import type { PostgresProbe } from "./health/postgres-probe.ts";

/** What every service and worker is given. */
export interface Backend {
  database: Database;
  /** For a thread, which must open connections of its own. */
  databaseUrl: string;
  probePostgres: PostgresProbe;
  broker: Broker;
  cipher: Cipher;
  settings: Settings;
  log: Logger;
  /** Follows Postgres's clock, so that processes whose own clocks differ agree. */
  now: () => Instant;
  /** Why `now` cannot be trusted; null if it can. */
  clockProblem: () => string | null;
}
