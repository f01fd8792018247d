import type { FleetEvent } from "../model/event.ts";
import { readable } from "../words.ts";
import { type AlertFacts, registrationOf } from "./facts.ts";
import { type AlertName, ALERTS, type AlertTraits, runbookAnchor } from "./table.ts";

export const RUNBOOK_PATH = "/docs/runbook.md";

/** What a person who is told of an alert needs next. */
export interface Guidance {
  runbookUrl: string;
  command: string;
  /** For when the cause is mended. */
  nextCommand: string | null;
}

type Subject = Pick<FleetEvent, "remediationId" | "details"> & { facts: AlertFacts };

/** Every format can carry this much whole. A command that was cut short could mean something else. */
const LONGEST_COMMAND = 560;
const FALLBACK = "fleetmedic get attention";
const PLACEHOLDER = /\b[A-Z]{2,}\b/g;
const ROWS: Partial<Record<string, AlertTraits>> = ALERTS;

/** A name that only a newer version knows, as during an upgrade, gets the general command. */
export function guidanceFor(name: AlertName, subject: Subject, serviceUrl: string): Guidance {
  const { command, afterwards } = ROWS[name] ?? {};
  return {
    runbookUrl: `${serviceUrl}${RUNBOOK_PATH}#${runbookAnchor(name)}`,
    command: fillIn(command, subject) ?? FALLBACK,
    nextCommand: fillIn(afterwards, subject),
  };
}

/** Null unless every placeholder has a value that can be typed. */
function fillIn(template: string | undefined, subject: Subject): string | null {
  if (template === undefined || template.match(PLACEHOLDER)?.some((each) => !valueOf(each, subject))) return null;
  const words = template.split(" ").map((word) => {
    const filled = word.replace(PLACEHOLDER, (each) => valueOf(each, subject) ?? "");
    return filled.startsWith("-") && !word.startsWith("-") ? null : quoted(filled);
  });
  const line = ["fleetmedic", ...words].join(" ");
  return !words.includes(null) && readable(line, LONGEST_COMMAND) === line ? line : null;
}

function valueOf(placeholder: string, { facts, remediationId, details }: Subject): string | undefined {
  const { cluster, machine } = facts;
  const registration = registrationOf(facts);
  const known: Record<string, unknown> = {
    machine,
    registration,
    remediation: remediationId,
    // In full, since a namesake may be registered by the time that someone types it.
    cluster: cluster && [registration ?? [], cluster.namespace, cluster.name].flat().join("/"),
  };
  const value = known[placeholder.toLowerCase()] ?? details[placeholder.toLowerCase()];
  return typeof value === "string" ? value : undefined;
}

/** One word for sh, bash, zsh and fish. Fish reads a backslash within single quotes, so those stand outside. */
function quoted(word: string): string {
  return /^[\w-][\w./:=,@-]*$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}
