import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { sharedPath } from "./shared-files.ts";

export interface CrdOptions {
  group: string;
  kind: string;
  version?: string;
  plural?: string;
  scope?: "Namespaced" | "Cluster";
}

export interface Crd {
  metadata: { name: string };
  spec: { versions: { name: string; storage: boolean }[] };
}

export type ClusterApiVersion = "v1beta2" | "v1beta1";

const CLUSTER_API = "cluster.x-k8s.io";
const GARDENER = "machine.sapcloud.io";
const MACHINE_KINDS = ["Machine", "MachineSet", "MachineDeployment"];
const CLUSTER_API_KINDS = [...MACHINE_KINDS, "Cluster", "ClusterClass", "MachineHealthCheck", "MachinePool"];

const pluralOf = (kind: string) => kind.toLowerCase() + (kind.endsWith("s") ? "es" : "s");

/** Accepts any fields, and keeps status apart as real CRDs do. */
export function schemalessCrd(options: CrdOptions, olderVersions: string[] = []): Crd {
  const { group, kind, version = "v1", plural = pluralOf(kind), scope = "Namespaced" } = options;
  const anyObject = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [...olderVersions, version].map((name) => ({
        name,
        served: true,
        storage: name === version,
        subresources: { status: {} },
        schema: { openAPIV3Schema: anyObject },
      })),
    },
  };
  return crd;
}

/** Cluster API's and Gardener's own CRDs. Stand-ins accept any write, so they will not do under `.ci/run`. */
export function realCrdFolder(folder = process.env.FLEETMEDIC_TEST_CRDS || sharedPath("crds")): string | null {
  if (folder !== null && existsSync(folder)) return folder;
  if (folder === null && !process.env.FLEETMEDIC_TEST_EVERYTHING) return null;
  throw new Error(
    "Cluster API's and Gardener's CRDs are missing. Set FLEETMEDIC_TEST_CRDS to a folder that holds them.",
  );
}

function crdsOf(group: string, kinds: string[], version: string, olderVersions: string[]): Crd[] {
  const real = realCrdFolder();
  return kinds.map((kind) =>
    real
      ? parse(readFileSync(join(real, `${group}_${pluralOf(kind)}.yaml`), "utf8"))
      : schemalessCrd({ group, kind, version }, olderVersions),
  );
}

/** With v1beta1, the CRDs of a management cluster from before v1beta2 existed. */
export function clusterApiCrds(stored: ClusterApiVersion): Crd[] {
  const crds = crdsOf(CLUSTER_API, CLUSTER_API_KINDS, "v1beta2", ["v1beta1"]);
  if (stored === "v1beta2") return crds;
  for (const { spec } of crds) {
    spec.versions = spec.versions.filter(({ name }) => name === stored).map((old) => ({ ...old, storage: true }));
  }
  return crds;
}

export function gardenerCrds(): Crd[] {
  return crdsOf(GARDENER, MACHINE_KINDS, "v1alpha1", []);
}

/** The collections that a test's namespace may hold objects in. */
export const NAMESPACED_COLLECTIONS = [
  ...CLUSTER_API_KINDS.map((kind) => [`/apis/${CLUSTER_API}/v1beta2`, pluralOf(kind)]),
  ...MACHINE_KINDS.map((kind) => [`/apis/${GARDENER}/v1alpha1`, pluralOf(kind)]),
];
