import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Diagnosis } from "../../queue/diagnosis.ts";
import type { Database } from "../../store/database.ts";
import { probeWrite } from "../../store/write-probe.ts";

/** Why Postgres takes no write, or null if it does. An answer no older than `maxAgeMs` is used again. */
export type PostgresProbe = (maxAgeMs?: number) => Promise<Diagnosis | null>;

const ANSWER_WITHIN_MS = 3000;
// Anyone who reaches the port may ask for /readyz, so this bounds the writes that they can cause.
const REUSE_MS = 2000;

const KNOWN_FAILURES: [answer: RegExp, cause: string, state: string][] = [
  [/read-only transaction|recovery is in progress/, "read_only", "is read-only"],
  [/No space left|could not extend file|quota exceeded/i, "full", "has a full disk"],
  [/permission denied|authentication failed/i, "refused", "refuses this user"],
];

function diagnose(error: unknown): Diagnosis {
  // Prisma puts the cause after an account of the call that failed.
  const text = (String(error).trim().split("\n").at(-1) ?? "").slice(0, 300);
  const [, cause = "unreachable", state = "is unreachable"] =
    KNOWN_FAILURES.find(([answer]) => answer.test(text)) ?? [];
  return { cause, message: `Postgres ${state}, so nothing is written to any cluster: ${text}` };
}

export function createPostgresProbe(database: Database, log: Logger): PostgresProbe {
  let writing: Promise<Diagnosis | null> | null = null;
  let latest = { at: -Infinity, diagnosis: null as Diagnosis | null };

  return async (maxAgeMs = REUSE_MS) => {
    if (performance.now() - latest.at < maxAgeMs) return latest.diagnosis;
    // A write that hangs is waited for again, so that probes cannot use up the pool.
    writing ??= probeWrite(database)
      .then(() => null, diagnose)
      .finally(() => (writing = null));
    const silence = diagnose(`no answer in ${ANSWER_WITHIN_MS / 1000} s`);
    const diagnosis = await Promise.race([writing, sleep(ANSWER_WITHIN_MS, silence, { ref: false })]);
    if (diagnosis?.cause !== latest.diagnosis?.cause) {
      if (diagnosis) log.warn({ cause: diagnosis.cause }, diagnosis.message);
      else log.info("Postgres takes writes again");
    }
    latest = { at: performance.now(), diagnosis };
    return diagnosis;
  };
}
