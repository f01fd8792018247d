import { valueAt } from "../../manifests/tree.ts";
import { type KubeObject, StatusError } from "./objects.ts";

export type Filter = (object: KubeObject) => boolean;

const TERM = /^(!)?\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w./:-]*)|\s(in|notin)\s*\(([^)]*)\))?$/;

function terms(selector: string | null, read: (object: KubeObject, key: string) => unknown): Filter[] {
  if (!selector) return [];
  return selector.split(/,(?![^(]*\))/).map((term) => {
    const [, absent, key, operator, value, setOperator, set] = TERM.exec(term.trim()) ?? [];
    if (!key) throw new StatusError(400, `unable to parse requirement: ${term}`);
    if (!operator && !setOperator) return (object) => (read(object, key) === undefined) === Boolean(absent);
    const values = new Set<unknown>(set?.split(",").map((item) => item.trim()) ?? [value]);
    const wanted = operator !== "!=" && setOperator !== "notin";
    return (object) => values.has(read(object, key)) === wanted;
  });
}

export function filterOf(namespace: string | undefined, query: URLSearchParams): Filter {
  const filters = [
    ...terms(query.get("labelSelector"), (object, key) => object.metadata.labels?.[key]),
    ...terms(query.get("fieldSelector"), (object, key) => valueAt(object, key.split(".")) ?? ""),
  ];
  return (object) => (!namespace || object.metadata.namespace === namespace) && filters.every((test) => test(object));
}
