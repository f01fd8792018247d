import { z } from "zod";
import type { MirroredCheck } from "../../core/model/facts.ts";
import { liveMachineHealthCheck } from "../../manifests/live.ts";
import { digText } from "../objects/fields.ts";
import { metadata, type Parsed, problemWith, qualifiedName, readObject } from "../objects/object.ts";
import { POLICY_ANNOTATION, parsePolicyTag } from "../tags.ts";
import { PAUSED_ANNOTATION } from "./names.ts";

const KIND = "MachineHealthCheck";
const schema = z.object({ metadata });

export interface CapiHealthCheck extends Parsed {
  clusterName: string;
  /** Null if it is malformed. */
  check: MirroredCheck | null;
}

export function parseHealthCheck(raw: unknown): CapiHealthCheck {
  const { identity, data, problem } = readObject(raw, KIND, schema);
  const base = { ...identity, clusterName: digText(raw, "spec", "clusterName") ?? "" };
  if (problem) return { ...base, problem, check: null };
  const live = liveMachineHealthCheck(raw);
  if (live.kind === "malformed") return { ...base, problem: problemWith(KIND, identity, live.message), check: null };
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
  return { ...base, problem: null, check };
}
