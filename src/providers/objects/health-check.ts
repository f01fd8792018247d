import { z } from "zod";
import type { MirroredCheck } from "../../core/model/facts.ts";
import { PAUSED_ANNOTATION } from "../../manifests/dialects/cluster-api.ts";
import type { LiveHealthCheck, Malformed } from "../../manifests/live.ts";
import { POLICY_ANNOTATION, parsePolicyTag } from "../tags.ts";
import { metadata, type Parsed, problemWith, qualifiedName, readObject } from "./object.ts";

const KIND = "MachineHealthCheck";
const schema = z.object({ metadata });

export interface HealthCheck extends Parsed {
  /** Null if it is malformed. */
  check: MirroredCheck | null;
}

/** Mirrors a MachineHealthCheck, whose spec is read as its own provider reads it. */
export function readHealthCheck(raw: unknown, readSpec: (raw: unknown) => LiveHealthCheck | Malformed): HealthCheck {
  const { identity, data, problem } = readObject(raw, KIND, schema);
  if (problem) return { ...identity, problem, check: null };
  const live = readSpec(raw);
  if (live.kind === "malformed")
    return { ...identity, problem: problemWith(KIND, identity, live.message), check: null };
  const { annotations } = data.metadata;
  const check: MirroredCheck = {
    kind: KIND,
    name: identity.name,
    origin: `${KIND} ${qualifiedName(identity)}`,
    selector: live.selector,
    paused: PAUSED_ANNOTATION in annotations,
    sharedTimeoutSeconds: null,
    deliveredPolicy: parsePolicyTag(annotations[POLICY_ANNOTATION]),
    warnings: live.warnings,
    ...live.block,
  };
  return { ...identity, problem: null, check };
}
