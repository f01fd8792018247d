import { loadAll, YAMLException } from "js-yaml";
import { isRecord } from "../core/json.ts";
import { KubeError } from "./errors.ts";

const MAX_KUBECONFIG_LENGTH = 4 * 1024 * 1024;
const BYTES_PER_VALUE = 100;

/** One context's entries, not yet validated. */
export interface KubeconfigContext {
  name: string;
  namespace: string | null;
  cluster: Record<string, unknown>;
  user: Record<string, unknown>;
}

export function kubeconfigError(...problems: string[]): KubeError {
  return new KubeError("kubeconfig", `the kubeconfig cannot be used: ${problems.join("; ")}`);
}

/** A name from the file, fit for a message. Anything that is not plainly a name may be a misplaced secret. */
export function quoted(name: string): string {
  return /^[\w@:./-]{1,64}$/.test(name) ? `"${name}"` : "(name not shown)";
}

/** Picks one context and drops the rest of the file unread. */
export function selectContext(text: string, wanted?: string): KubeconfigContext {
  const document = parseDocument(text);
  const name = wanted ?? currentContextName(document);
  const context = entry(document, "context", name);
  if (typeof context.cluster !== "string") throw kubeconfigError(`context ${quoted(name)} names no cluster`);
  const selected = {
    name,
    namespace: typeof context.namespace === "string" && context.namespace ? context.namespace : null,
    cluster: entry(document, "cluster", context.cluster),
    user: typeof context.user === "string" && context.user ? entry(document, "user", context.user) : {},
  };
  assertBounded(selected);
  return selected;
}

/** YAML's aliases can make a short file stand for any amount of data. */
function assertBounded(context: KubeconfigContext): void {
  let room = MAX_KUBECONFIG_LENGTH;
  const waiting: unknown[] = [context];
  while (waiting.length > 0 && room >= 0) {
    const value = waiting.pop();
    if (typeof value === "string") room -= value.length;
    if (typeof value !== "object" || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      room -= key.length + BYTES_PER_VALUE;
      waiting.push(inner);
    }
  }
  if (room < 0) throw kubeconfigError("its context is larger than 4 MiB once its aliases are expanded");
}

/** A whole kubeconfig that holds nothing but this context. */
export function singleContext({ name, namespace, cluster, user }: KubeconfigContext): object {
  return {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: name, namespace: namespace ?? undefined } }],
    clusters: [{ name, cluster }],
    users: [{ name, user }],
  };
}

function parseDocument(text: string): Record<string, unknown> {
  if (text.length > MAX_KUBECONFIG_LENGTH) throw kubeconfigError("it is larger than 4 MiB");
  let document: unknown;
  try {
    // Like kubectl, take the first document, and the last of a repeated key.
    [document] = loadAll(text, null, { json: true });
  } catch (error) {
    // The parser's own message quotes the source.
    const line = error instanceof YAMLException && error.mark ? error.mark.line + 1 : null;
    throw kubeconfigError(`it is not valid YAML or JSON${line ? ` (line ${line})` : ""}`);
  }
  if (!isRecord(document) || !Array.isArray(document.clusters)) throw kubeconfigError("it has no list of clusters");
  return document;
}

function entries(document: Record<string, unknown>, kind: string): Record<string, unknown>[] {
  const list = document[`${kind}s`];
  return Array.isArray(list) ? list.filter(isRecord) : [];
}

function currentContextName(document: Record<string, unknown>): string {
  const current = document["current-context"];
  if (typeof current === "string" && current) return current;
  const [only, ...others] = entries(document, "context");
  if (typeof only?.name === "string" && others.length === 0) return only.name;
  throw kubeconfigError("it has no current-context");
}

function entry(document: Record<string, unknown>, kind: string, name: string): Record<string, unknown> {
  const [found, ...others] = entries(document, kind).filter((candidate) => candidate.name === name);
  if (!found) throw kubeconfigError(`it has no ${kind} ${quoted(name)}`);
  if (others.length > 0) throw kubeconfigError(`it has more than one ${kind} ${quoted(name)}`);
  const fields = found[kind] ?? {};
  if (!isRecord(fields)) throw kubeconfigError(`${kind} ${quoted(name)} is not a mapping`);
  // kubectl writes unset fields as null or "".
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== ""));
}
