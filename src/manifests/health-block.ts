import type { z } from "zod";
import { isRecord } from "../core/json.ts";
import type { HealthBlock } from "../core/model/facts.ts";
import { type Mistake, mistakesIn } from "../core/policy/mistakes.ts";
import { STATUSES } from "../core/policy/rules.ts";
import type { Reading } from "./reading.ts";
import { check } from "./schema/findings.ts";
import { didYouMean } from "./spelling.ts";
import { describeValue, type Path, valueAt } from "./tree.ts";
import { type ClusterApiVersion, type Upgraded, upgradeBlock } from "./upgrade.ts";

/** Whose rules the block is written to. A HealthPolicy has v1beta2's layout. */
export type Layout = ClusterApiVersion | "HealthPolicy";

export function warnOfForeignField(reading: Reading, path: Path, layout: Layout, instead: string): void {
  const message =
    layout === "HealthPolicy"
      ? "was read, though it is an older name"
      : `was read, but Cluster API would not accept this field in ${layout}`;
  reading.warn(path, message, `Use ${instead}.`);
}

export function warnOfStatus(reading: Reading, path: Path, written: unknown, status: string): void {
  if (!STATUSES.includes(status)) {
    const message = `is ${describeValue(status)}, which can never match: a condition is True, False or Unknown`;
    reading.warn(path, message, didYouMean(status, STATUSES));
  } else if (typeof written === "string" && written !== status) {
    reading.warn(path, `was read as "${status}", but Cluster API never matches "${written}"`, `Write "${status}".`);
  }
}

/** Another system's check is taken as it is, so that its verdicts stay the same. */
export function warnOfMistake(reading: Reading, path: Path, { problem, fix }: Mistake): void {
  reading.warn(path, `${problem}, so Fleetmedic repairs nothing by this rule`, fix);
}

function warnOfStatuses(reading: Reading, base: Path, upgraded: Upgraded, block: HealthBlock): void {
  for (const [index, { status }] of (block.checks?.unhealthyNodeConditions ?? []).entries()) {
    if (status === undefined) continue;
    const path = ["checks", "unhealthyNodeConditions", index, "status"];
    warnOfStatus(reading, [...base, ...upgraded.writtenAt(path)], valueAt(upgraded.value, path), status);
  }
}

/** Reads the map at `base`, whose health settings may be in any of Cluster API's layouts. Null if it is invalid. */
export function readHealthBlock<T extends HealthBlock>(
  reading: Reading,
  base: Path,
  schema: z.ZodType<T>,
  layout: Layout,
  imported: boolean = layout !== "HealthPolicy",
): T | null {
  const written = reading.take(base);
  if (!isRecord(written)) return reading.parse(schema, base);

  const upgraded = upgradeBlock(written, layout === "HealthPolicy" ? "v1beta2" : layout);
  const { value, findings } = check(schema, upgraded.value);
  for (const { path, message, fix } of upgraded.errors) reading.refuse([...base, ...path], message, fix);
  for (const { path, message, fix } of findings) reading.refuse([...base, ...upgraded.writtenAt(path)], message, fix);
  for (const { path, message, fix } of upgraded.warnings) reading.warn([...base, ...path], message, fix);
  for (const { path, instead } of upgraded.foreign) warnOfForeignField(reading, [...base, ...path], layout, instead);

  const templateNamespace = [...base, "remediationTemplate", "namespace"];
  if (reading.has(templateNamespace) && reading.at(templateNamespace) !== reading.at(["metadata", "namespace"])) {
    reading.warn(templateNamespace, "is left out: the template is looked for in each Machine's own namespace");
  }
  if (value) warnOfStatuses(reading, base, upgraded, value);
  for (const mistake of mistakesIn(value?.checks)) {
    const path = [...base, ...upgraded.writtenAt(["checks", mistake.list, mistake.index, mistake.field])];
    if (imported) warnOfMistake(reading, path, mistake);
    else reading.refuse(path, mistake.problem, mistake.fix);
  }
  return value;
}
