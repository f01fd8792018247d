import { load, YAMLException } from "js-yaml";
import { isRecord } from "../core/json.ts";
import { KubeError } from "./errors.ts";

const MAX_KUBECONFIG_LENGTH = 4 * 1024 * 1024;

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
  return {
    name,
    namespace: typeof context.namespace === "string" && context.namespace ? context.namespace : null,
    cluster: entry(document, "cluster", context.cluster),
    user: typeof context.user === "string" && context.user ? entry(document, "user", context.user) : {},
  };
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
    document = load(text);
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
