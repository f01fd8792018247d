import type { LabelSelector } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { API_VERSION } from "../../manifests/manifest.ts";
import { metadataOf } from "../../manifests/metadata.ts";
import { valueAt } from "../../manifests/tree.ts";
import { request } from "../client.ts";
import { ListClusterModes, ListSourceObjects } from "../generated/operations.ts";
import { readPages } from "../paging.ts";
import { typed } from "../words.ts";
import { defineResource, namedAmong } from "./resource.ts";

export const clusterModes = defineResource({
  names: ["modes", "mode", "clustermodes", "clustermode"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListClusterModes, at)).page),
      filters,
    ),
  key: ({ name }) => name,
  columns: [
    ["NAME", ({ name }) => name],
    ["MODE", ({ mode }) => typed(mode)],
    ["PRIORITY", ({ priority }) => priority],
    [
      "CLUSTERS",
      ({ spec }) => formatSelector(valueAt(spec, ["clusterSelector"]) as LabelSelector | undefined) || "all",
    ],
    ["SOURCE", ({ metadata }) => metadata.source],
  ],
  structured: ({ name, spec, metadata: { labels, annotations, source } }) => ({
    apiVersion: API_VERSION,
    kind: "ClusterMode",
    metadata: metadataOf(name, labels, annotations),
    spec,
    status: { source },
  }),
});

export const sources = defineResource({
  names: ["sources", "source"],
  filters: ["name"],
  manyToAName: true,
  list: ({ name }, limit) =>
    readPages(async (at) => (await request(ListSourceObjects, { source: name, ...at })).page, limit),
  key: ({ kind, name }) => `${kind}/${name}`,
  columns: [
    ["SOURCE", ({ source }) => source],
    ["KIND", ({ kind }) => kind],
    ["NAME", ({ name }) => name],
    ["EDITED-SINCE", ({ edited }) => (edited ? "yes" : "no")],
  ],
});
