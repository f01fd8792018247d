import { equal } from "../core/equal.ts";
import { joinName, type ImportScope } from "./dialects/dialect.ts";
import { healthPolicy } from "./dialects/fleetmedic.ts";
import { DIALECTS, type Recognised, recognise } from "./dialects/recognise.ts";
import type { ManifestDocument } from "./document.ts";
import { MAX_ERRORS, MAX_VARIABLE_BYTES } from "./limits.ts";
import type { BudgetManifest, ClusterModeManifest, Manifest, PolicyManifest, ReceiverManifest } from "./manifest.ts";
import { fileProblem, ManifestError, type Problem, refusal } from "./problem.ts";
import { Reading } from "./reading.ts";
import { namespaceName } from "./schema/fields.ts";
import { check } from "./schema/findings.ts";
import { labelValue } from "./schema/selector.ts";
import { type Source, textOf } from "./source.ts";
import { listWords } from "./spelling.ts";
import { TEMPLATE_FIX, TEMPLATE_MESSAGE } from "./templates.ts";
import { expansionOf, type Variables } from "./variables.ts";
import { readDocuments } from "./yaml-documents.ts";

export interface ReadOptions {
  variables?: Variables;
  scope?: ImportScope;
}

/** The object that a manifest was read or imported from. */
export interface Origin {
  file: string;
  line: number | null;
  kind: string;
}

export interface ReadResult {
  /** In file order. The lists are empty if there is any error. */
  policies: PolicyManifest[];
  budgets: BudgetManifest[];
  receivers: ReceiverManifest[];
  clusterModes: ClusterModeManifest[];
  origins: Map<Manifest, Origin>;
  warnings: Problem[];
  errors: Problem[];
}

interface Entry {
  document: ManifestDocument;
  reading: Reading;
  recognised: Recognised | null;
  manifests: Manifest[];
}

function readEntry(
  { document, reading }: Entry,
  { dialect, version }: Recognised,
  scope: ImportScope,
  byKind: Map<string, Reading[]>,
): Manifest[] {
  if (document.yttLine !== undefined) {
    reading.errors.push(fileProblem(document.file, document.yttLine, TEMPLATE_MESSAGE, TEMPLATE_FIX));
    return [];
  }
  if (reading.has(["spec"])) return dialect.read(reading, { scope, version, others: (kind) => byKind.get(kind) ?? [] });
  const isPatch = reading.has(["$patch"]);
  const fix = isPatch
    ? "This is a patch: render it first, with kustomize build."
    : "Add one, or check its spelling and indentation.";
  reading.refuse(["spec"], `is required, and this ${dialect.kind} has no spec`, fix);
  return [];
}

function freeName({ reading }: Entry, name: string, isTaken: (name: string) => boolean): string {
  const namespace = reading.at(["metadata", "namespace"]);
  const stem = typeof namespace === "string" ? joinName(namespace, name) : name;
  let candidate = stem;
  for (let count = 2; isTaken(candidate); count++) candidate = joinName(stem.slice(0, 240), String(count));
  return candidate;
}

/** Names are fleet-wide here, but only namespace-wide in the kinds that are imported. */
function settleNames(entries: Entry[]): void {
  const taken = new Map<string, Manifest>();
  const isOurs = (entry: Entry): boolean => entry.recognised?.dialect.group === healthPolicy.group;
  for (const entry of [...entries.filter(isOurs), ...entries.filter((candidate) => !isOurs(candidate))]) {
    entry.manifests = entry.manifests.filter((manifest) => {
      const { kind, metadata } = manifest;
      const earlier = taken.get(`${kind}/${metadata.name}`);
      if (earlier && equal(earlier.spec, manifest.spec) && (!isOurs(entry) || equal(earlier.metadata, metadata)))
        return false;
      if (earlier && isOurs(entry)) {
        entry.reading.refuse(
          ["metadata", "name"],
          `another ${kind} in the input is named ${metadata.name}`,
          "Rename one.",
        );
      } else if (earlier) {
        const name = freeName(entry, metadata.name, (candidate) => taken.has(`${kind}/${candidate}`));
        entry.reading.warn(
          ["metadata", "name"],
          `another policy is named ${metadata.name}, so this one is named ${name}`,
        );
        metadata.name = name;
      }
      taken.set(`${kind}/${metadata.name}`, manifest);
      return true;
    });
  }
}

function readEntries(documents: readonly ManifestDocument[], scope: ImportScope): Entry[] {
  const byKind = new Map<string, Reading[]>(DIALECTS.map(({ kind }) => [kind, []]));
  const entries = documents.map((document): Entry => {
    const reading = new Reading(document.value, document);
    const recognised = recognise(reading);
    if (recognised) byKind.get(recognised.dialect.kind)?.push(reading);
    return { document, reading, recognised, manifests: [] };
  });
  let errors = 0;
  for (const entry of entries) {
    if (entry.recognised && errors < MAX_ERRORS) entry.manifests = readEntry(entry, entry.recognised, scope, byKind);
    if (entry.reading.errors.length > 0) entry.manifests = [];
    errors += entry.reading.errors.length;
  }
  settleNames(entries);
  return entries;
}

function scopeErrors({ cluster, namespace, management }: ImportScope): Problem[] {
  const fields = [
    ["cluster", cluster, labelValue],
    ["namespace", namespace, namespaceName],
    ["management", management, labelValue],
  ] as const;
  return fields.flatMap(([field, value, schema]) =>
    value === undefined
      ? []
      : check(schema, value).findings.map(({ message, fix }) => ({ file: null, line: null, field, message, fix })),
  );
}

function byLine(problems: Problem[]): Problem[] {
  return problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function resultOf(entries: Entry[], earlierErrors: Problem[]): ReadResult {
  const errors = [...earlierErrors, ...entries.flatMap(({ reading }) => byLine(reading.errors))].slice(0, MAX_ERRORS);
  const origins = new Map<Manifest, Origin>();
  for (const { document, manifests } of errors.length > 0 ? [] : entries) {
    for (const manifest of manifests) {
      origins.set(manifest, { file: document.file, line: document.lineOf([]), kind: String(document.value.kind) });
    }
  }
  return {
    policies: [...origins.keys()].filter((manifest) => manifest.kind === "HealthPolicy"),
    budgets: [...origins.keys()].filter((manifest) => manifest.kind === "RemediationBudget"),
    receivers: [...origins.keys()].filter((manifest) => manifest.kind === "Receiver"),
    clusterModes: [...origins.keys()].filter((manifest) => manifest.kind === "ClusterMode"),
    origins,
    warnings: entries.flatMap(({ reading }) => byLine(reading.warnings)),
    errors,
  };
}

function nothingToRead(file: string, entries: Entry[]): Problem {
  if (/(^|[\\/])kustomization\.ya?ml$/.test(file)) {
    const fix = "If it patches or leaves out files, pipe the output of kustomize build to -f - instead.";
    return fileProblem(file, null, "is passed over, and the files beside it are read as they are", fix);
  }
  const kinds = new Set(
    entries.map(({ document: { value } }) => (typeof value.kind === "string" ? value.kind : "an object with no kind")),
  );
  const found =
    kinds.size === 0 ? "it is empty" : `found no health check in ${listWords([...kinds].slice(0, 30), "and")}`;
  const readable = `The kinds that can be read are ${listWords(
    [...new Set(DIALECTS.map(({ kind }) => kind))],
    "and",
  )}.`;
  return fileProblem(
    file,
    null,
    `has nothing to read: ${found}`,
    entries.some((entry) => entry.recognised) ? null : readable,
  );
}

/** Reads objects that are already parsed. Other kinds are passed over, and finding nothing is no error. */
export function readParsed(documents: readonly ManifestDocument[], { scope = {} }: ReadOptions = {}): ReadResult {
  return resultOf(readEntries(documents, scope), scopeErrors(scope));
}

/** Reads our manifests from files of every dialect, and reports all that is wrong with them at once. */
export function readManifests(
  sources: readonly Source[],
  { variables = {}, scope = {} }: ReadOptions = {},
): ReadResult {
  const errors = scopeErrors(scope);
  let expansion = 0;
  const documents = sources.flatMap((source) => {
    try {
      expansion += expansionOf(textOf(source), variables);
      if (expansion > MAX_VARIABLE_BYTES) {
        const message = `has variables that bring what they add to these files to over ${MAX_VARIABLE_BYTES / 2 ** 20} MiB`;
        throw refusal(source.name, null, message, "Use large variables in fewer places.");
      }
      return readDocuments(source, variables);
    } catch (error) {
      if (!(error instanceof ManifestError)) throw error;
      errors.push(...error.problems);
      return [];
    }
  });
  const entries = readEntries(documents, scope);
  const result = resultOf(entries, errors);
  if (result.errors.length > 0) return result;

  const barren = sources.flatMap(({ name }) => {
    const own = entries.filter(({ document }) => document.file === name);
    return own.some(({ manifests }) => manifests.length > 0) ? [] : [nothingToRead(name, own)];
  });
  if (entries.some(({ recognised }) => recognised)) return { ...result, warnings: [...result.warnings, ...barren] };
  return {
    ...result,
    errors: sources.length > 0 ? barren : [fileProblem(null, null, "There is no file to read", null)],
  };
}
