import { z } from "zod";
import type { ObjectProblem } from "../../core/model/facts.ts";
import { dig, digText, listOf, stringMap, time } from "./fields.ts";
import { shared } from "./shared-text.ts";

/**
 * Copy its fields one by one into what is kept by the thousand. A literal that begins with a spread and then adds
 * fields gets a hidden class of its own from V8, at about 2 kB for each Machine with its Node.
 */
export interface Identity {
  uid: string;
  name: string;
  namespace: string;
}

/** What every parser returns at least. A malformed object still exists, so it is kept, with its `problem`. */
export interface Parsed extends Identity {
  problem: ObjectProblem | null;
}

const ownerReference = z.object({
  kind: z.string(),
  name: z.string().transform(shared),
  controller: z.boolean().nullish(),
});

export const metadata = z.object({
  creationTimestamp: time,
  deletionTimestamp: time,
  labels: stringMap,
  annotations: stringMap,
  ownerReferences: listOf(ownerReference),
});
export type Metadata = z.output<typeof metadata>;

export function identityOf(raw: unknown, kind: string): Identity {
  const name = digText(raw, "metadata", "name") ?? "";
  const namespace = digText(raw, "metadata", "namespace") ?? "";
  // Only an object in a file can lack a UID.
  return { uid: digText(raw, "metadata", "uid") ?? `${kind}/${namespace}/${name}`, name, namespace };
}

/**
 * Validates an object. If it is malformed, `data` holds whatever its metadata gives and blanks for the rest,
 * so `schema` must accept an object that has only metadata.
 */
export function readObject<Data>(
  raw: unknown,
  kind: string,
  schema: z.ZodType<Data>,
): { identity: Identity; data: Data; problem: ObjectProblem | null } {
  const identity = identityOf(raw, kind);
  const result = schema.safeParse(raw);
  if (result.success) return { identity, data: result.data, problem: null };
  const salvaged = schema.safeParse({ metadata: dig(raw, "metadata") });
  return {
    identity,
    data: salvaged.success ? salvaged.data : schema.parse({ metadata: {} }),
    problem: problemWith(kind, identity, describeIssues(result.error)),
  };
}

export function problemWith(kind: string, identity: Identity, message: string): ObjectProblem {
  return { kind, name: qualifiedName(identity), message };
}

export function qualifiedName({ namespace, name }: { namespace: string; name: string }): string {
  return namespace === "" ? name : `${namespace}/${name}`;
}

export function problemsOf(objects: Iterable<Parsed>): ObjectProblem[] {
  return [...objects].flatMap((object) => object.problem ?? []);
}

const ISSUES_SHOWN = 3;

function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, ISSUES_SHOWN)
    .map((issue) => `${z.core.toDotPath(issue.path)}: ${issue.message.replace("Invalid input: ", "")}`)
    .join("; ");
}
