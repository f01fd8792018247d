import type { Json, Resource } from "./objects.ts";

const VERBS = ["create", "delete", "get", "list", "patch", "update", "watch"];

function group(groupVersion: string): Json {
  const [name, version] = groupVersion.split("/");
  return { name, versions: [{ groupVersion, version }], preferredVersion: { groupVersion, version } };
}

function describe({ plural, kind, namespaced, custom }: Resource): Json[] {
  const main = { name: plural, singularName: kind.toLowerCase(), namespaced, kind, verbs: VERBS };
  const status = { ...main, name: `${plural}/status`, singularName: "", verbs: ["get", "patch", "update"] };
  const eviction = {
    ...main,
    name: `${plural}/eviction`,
    singularName: "",
    group: "policy",
    version: "v1",
    kind: "Eviction",
    verbs: ["create"],
  };
  if (kind === "Pod") return [main, status, eviction];
  return custom || kind === "Node" ? [main, status] : [main];
}

/** The answer for a path that names no resource, if it has one. */
export function discovery(path: string, resources: readonly Resource[]): Json | undefined {
  if (path === "/version") return { major: "1", minor: "34", gitVersion: "v1.34.0-simulated" };
  if (path === "/api") return { kind: "APIVersions", versions: ["v1"] };
  const groups = [...new Set(resources.map(({ apiVersion }) => apiVersion))].filter((name) => name !== "v1");
  if (path === "/apis") return { kind: "APIGroupList", apiVersion: "v1", groups: groups.map(group) };
  const name = path.replace(/^\/apis?\//, "");
  const named = groups.find((groupVersion) => groupVersion.startsWith(`${name}/`));
  if (named) return { kind: "APIGroup", apiVersion: "v1", ...group(named) };
  const served = resources.filter(({ apiVersion }) => apiVersion === name);
  if (served.length === 0) return undefined;
  return { kind: "APIResourceList", apiVersion: "v1", groupVersion: name, resources: served.flatMap(describe) };
}
