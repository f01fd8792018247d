import { z } from "zod";
import { findCondition } from "../../core/judge/match.ts";
import type { Instant, Labels } from "../../core/model/basics.ts";
import { conditions, listOf, section, textOrNull, trueSince } from "../objects/fields.ts";
import { metadata, type Parsed, problemWith, readObject } from "../objects/object.ts";
import { type HealthPart, PartReader } from "./health-part.ts";
import { type CapiVersion, versionOf } from "./names.ts";

const KIND = "Cluster";

/** The control plane, or one MachineDeployment, as the Cluster's topology gives it. */
export interface DeclaredPart {
  /** Both are null for the control plane. */
  name: string | null;
  className: string | null;
  health: HealthPart;
}

export interface DeclaredTopology {
  classRef: { name: string; namespace: string };
  parts: DeclaredPart[];
}

export interface CapiCluster extends Parsed {
  version: CapiVersion;
  labels: Labels;
  /** Its API server's host and port, once it has one. */
  endpoint: string | null;
  paused: boolean;
  /** Whether Cluster API can reach its API server. Null if it does not say. */
  remoteConnected: boolean | null;
  infrastructureReadyAt: Instant | null;
  controlPlaneInitializedAt: Instant | null;
  topology: DeclaredTopology | null;
}

const topologySchema = section({
  classRef: section({ name: textOrNull, namespace: textOrNull }),
  class: textOrNull,
  classNamespace: textOrNull,
  controlPlane: z.unknown().optional(),
  workers: section({ machineDeployments: listOf(z.looseObject({ name: z.string(), class: z.string() })) }),
});

const schema = z.object({
  metadata,
  spec: section({
    paused: z.boolean().nullish(),
    topology: topologySchema,
    controlPlaneEndpoint: section({ host: textOrNull, port: z.number().nullish() }),
  }),
  status: section({ conditions, v1beta2: section({ conditions }) }),
});

export function parseCluster(raw: unknown): CapiCluster {
  const { identity, data, problem } = readObject(raw, KIND, schema);
  const version = versionOf(raw);
  const declared = data.spec.topology;
  const parts = new PartReader(version, data.metadata.annotations);
  const part = (name: string | null, className: string | null, holder: unknown): DeclaredPart => ({
    name,
    className,
    health: parts.read(name, holder),
  });
  const className = declared.classRef.name ?? declared.class;
  const namespace = declared.classRef.namespace ?? declared.classNamespace ?? identity.namespace;
  const topology = className !== null && {
    classRef: { name: className, namespace },
    parts: [
      part(null, null, declared.controlPlane),
      ...declared.workers.machineDeployments.map((holder) => part(holder.name, holder.class, holder)),
    ],
  };
  const { host, port } = data.spec.controlPlaneEndpoint;
  const probe = findCondition([...data.status.conditions, ...data.status.v1beta2.conditions], "RemoteConnectionProbe");
  const failure = parts.failure();
  return {
    ...identity,
    problem: problem ?? (failure === null ? null : problemWith(KIND, identity, failure)),
    version,
    labels: data.metadata.labels,
    endpoint: host ? `${host}:${port ?? ""}` : null,
    paused: data.spec.paused ?? false,
    remoteConnected: probe === undefined || probe.status === "Unknown" ? null : probe.status === "True",
    infrastructureReadyAt: trueSince(data.status.conditions, "InfrastructureReady"),
    controlPlaneInitializedAt: trueSince(data.status.conditions, "ControlPlaneInitialized"),
    topology: topology || null,
  };
}
