import { z } from "zod";
import { conditions, section, textOrNull, trueSince } from "../objects/fields.ts";
import { metadata, type Parsed, readObject } from "../objects/object.ts";

export interface ClusterVersion extends Parsed {
  /** A sentence on the upgrade that is under way, if one is. */
  upgrade: string | null;
}

const schema = z.object({ metadata, status: section({ desired: section({ version: textOrNull }), conditions }) });

export function parseClusterVersion(raw: unknown): ClusterVersion {
  const { identity, data, problem } = readObject(raw, "ClusterVersion", schema);
  if (problem) return { ...identity, problem, upgrade: "Its ClusterVersion is malformed, so it may be upgrading." };
  const { desired, conditions: reported } = data.status;
  // The condition's own message counts the steps done, and so changes all the time.
  const upgrade = `The cluster is upgrading to ${desired.version ?? "another version"}.`;
  return { ...identity, problem, upgrade: trueSince(reported, "Progressing") === null ? null : upgrade };
}
