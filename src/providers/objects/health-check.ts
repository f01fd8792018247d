import { z } from "zod";
import type { MirroredCheck } from "../../core/model/facts.ts";
import { PAUSED_ANNOTATION } from "../../manifests/dialects/cluster-api.ts";
import type { LiveHealthCheck, Malformed } from "../../manifests/live.ts";
import type { PausableCheck } from "../guard/contract.ts";
import { isSameInstallation, pauseTagsOf } from "../guard/pause.ts";
import { POLICY_ANNOTATION, parsePolicyTag } from "../tags.ts";
import { metadata, problemWith, qualifiedName, readObject } from "./object.ts";

const KIND = "MachineHealthCheck";
const schema = z.object({ metadata });

export interface HealthCheck extends PausableCheck {
  /** Null if it is malformed. */
  check: MirroredCheck | null;
}

/** Mirrors a MachineHealthCheck, whose spec is read as its own provider reads it. */
export function readHealthCheck(raw: unknown, readSpec: (raw: unknown) => LiveHealthCheck | Malformed): HealthCheck {
  const { identity, data, problem } = readObject(raw, KIND, schema);
  const tags = pauseTagsOf(raw, { pauseAnnotation: PAUSED_ANNOTATION });
  if (problem) return { ...identity, tags, problem, check: null };
  const live = readSpec(raw);
  if (live.kind === "malformed")
    return { ...identity, tags, problem: problemWith(KIND, identity, live.message), check: null };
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
  return { ...identity, tags, problem: null, check };
}

/** A check that bears this installation's pause is mirrored as guarded. `lease` is the name of our Lease. */
export function withGuard<Check extends HealthCheck>(parsed: Check, lease: string | undefined): Check {
  const { check, tags } = parsed;
  return check && isSameInstallation(tags.pausedFor, lease)
    ? { ...parsed, check: { ...check, guarded: true } }
    : parsed;
}
