/** Why a server cannot be used. */
export interface Diagnosis {
  /** One of a few words, fit for a metric's label. */
  cause: string;
  message: string;
}

const KNOWN_FAILURES: [answer: RegExp, cause: string, message: string][] = [
  [/\bOOM\b/, "full", "Redis is full. Free some of its memory, or raise its maxmemory."],
  [/\bREADONLY\b/, "read_only", "Redis is a read-only replica. Point REDIS_URL at the primary, or at its Sentinels."],
  [/\bMISCONF\b/, "full", "Redis cannot save to its disk, and so refuses writes."],
  [/\bNOREPLICAS\b/, "read_only", "Redis has too few replicas, and so refuses writes."],
  [/\bMOVED \d|\bCROSSSLOT\b/, "misconfigured", "Redis is in cluster mode. Start REDIS_URL with redis+cluster://."],
  [/cluster support disabled/, "misconfigured", "Redis is not in cluster mode. Take +cluster out of REDIS_URL."],
  [
    /unknown command .(eval|hm?set)/i,
    "misconfigured",
    "Redis runs no scripts, as when REDIS_URL names a Sentinel. For one, write redis+sentinel://HOST?master=NAME.",
  ],
  [/\bCLUSTERDOWN\b/, "unreachable", "The Redis cluster is down."],
  [/\b(WRONGPASS|NOAUTH|NOPERM)\b/, "refused", "Redis refuses the user, the password or a command."],
];

export function diagnose(error: unknown): Diagnosis {
  // A cluster's client says only that every node failed, and keeps the reason aside.
  const reason = error instanceof Error && "lastNodeError" in error ? (error.lastNodeError ?? error) : error;
  const text = reason instanceof Error ? reason.message || reason.name : String(reason);
  const known = KNOWN_FAILURES.find(([answer]) => answer.test(text));
  if (known) return { cause: known[1], message: known[2] };
  return { cause: "unreachable", message: `Redis is unreachable: ${text.slice(0, 300)}` };
}
