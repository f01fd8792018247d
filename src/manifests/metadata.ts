import { isRecord } from "../core/json.ts";
import type { Labels } from "../core/model/basics.ts";
import { nameOf } from "./dialects/dialect.ts";
import type { Metadata } from "./manifest.ts";
import type { Reading } from "./reading.ts";
import { asText } from "./schema/fields.ts";
import { labelKey, labelsSchema } from "./schema/selector.ts";
import { describeValue } from "./tree.ts";
import { unmark } from "./variables.ts";

const MAX_LABELS = 100;
/** Of an object's annotations together, keys included. */
const MAX_ANNOTATION_CHARACTERS = 64 * 1024;

function readLabels(reading: Reading): Labels {
  const path = ["metadata", "labels"];
  const labels = reading.optional(labelsSchema, path) ?? {};
  if (Object.keys(labels).length > MAX_LABELS) reading.refuse(path, `must have at most ${MAX_LABELS} labels`);
  return labels;
}

/** They are other tools' text, so one that looks like a template or holds an unset variable is kept as written. */
function readAnnotations(reading: Reading): Labels {
  const path = ["metadata", "annotations"];
  const written = reading.at(path) ?? {};
  if (!isRecord(written)) {
    reading.refuse(path, `must be a map, not ${describeValue(written)}`);
    return {};
  }
  const entries = Object.entries(written).flatMap(([key, given]): [string, string][] => {
    const value = asText(given ?? "");
    if (!labelKey.safeParse(key).success) reading.refuse([...path, key], "must be named as a label is");
    else if (typeof value !== "string") reading.refuse([...path, key], "must be text", "Put it in quotes.");
    else if (value.includes("\0") || /\p{Cs}/u.test(value)) reading.refuse([...path, key], "holds what is not text");
    else return [[key, unmark(value)]];
    return [];
  });
  if (entries.flat().join("").length > MAX_ANNOTATION_CHARACTERS) {
    reading.refuse(path, `must have at most ${MAX_ANNOTATION_CHARACTERS} characters in all`);
  }
  return Object.fromEntries(entries);
}

/** With no empty map in it. */
export function metadataOf(name: string, labels: Labels = {}, annotations: Labels = {}): Metadata {
  return {
    name,
    ...(Object.keys(labels).length > 0 && { labels }),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
}

export function readMetadata(reading: Reading): Metadata {
  return metadataOf(nameOf(reading), readLabels(reading), readAnnotations(reading));
}
