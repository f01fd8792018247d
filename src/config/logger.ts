import pino, { type DestinationStream, type Logger } from "pino";
import type { LogLevel } from "./settings.ts";

export type { Logger };

const REDACTED = "[redacted]";
const SECRET_KEY =
  /(token|password|secret|authorization|cookie|kubeconfig|credentials?|(encryption|private|signing)keys?|key-?data)$/i;

/** Secrets that can be told by their shape, wherever in a text they are. */
const SECRET_TEXT: [pattern: RegExp, replacement: string][] = [
  [/(:\/\/[^\s/:@]*:)[^\s/]+@/g, `$1${REDACTED}@`],
  [/\b(Bearer|Basic) [\w.~+/=-]{16,}/gi, `$1 ${REDACTED}`],
  [/([?&](?:\w*token|password|secret|key)=)[^\s&]+/gi, `$1${REDACTED}`],
  [/(hooks\.slack\.com\/)\S+/g, `$1${REDACTED}`],
  [/\b(fleetmedic|whsec)_(?=[\w+/-]*[A-Z])[\w+/-]{43}=?/g, REDACTED],
  [/\beyJ[\w-]+\.[\w-]+\.[\w-]+/g, REDACTED],
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(-----END [A-Z ]*PRIVATE KEY-----|$)/g, REDACTED],
];

function scrub(key: string, value: unknown): unknown {
  if (value !== null && SECRET_KEY.test(key)) return REDACTED;
  if (typeof value !== "string") return value;
  return SECRET_TEXT.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), value);
}

/** Works on the finished line, so messages, bindings, errors and nested values are all covered. */
function redact(line: string): string {
  return `${JSON.stringify(JSON.parse(line), scrub)}\n`;
}

/** Drivers hang whole clients and command arguments on their errors, so only these fields are kept. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { message, stack } = pino.stdSerializers.err(error);
  return { type: error.name, message, code: "code" in error ? error.code : undefined, stack };
}

/** JSON lines on standard error. The level `error` means that a person must act. */
export function createLogger(level: LogLevel, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
      hooks: { streamWrite: redact },
    },
    destination,
  );
}
