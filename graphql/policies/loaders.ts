import { readBudgets } from "../../src/services/budgets/read.ts";
import { classKey, readClasses } from "../../src/services/classes/read.ts";
import { readGovernedClusters } from "../../src/services/policies/effective.ts";
import { clustersOfPolicies } from "../../src/services/policies/in-force.ts";
import { listVersionKeys, readChildren, readPolicies, readVersions } from "../../src/services/policies/read.ts";
import type { VersionKey, VersionRecord } from "../../src/store/policies.ts";
import type { ApiContext } from "../context.ts";
import { parseSerial } from "../ids.ts";
import { byId, defineLoader } from "../loader.ts";

function byName<Item extends { name: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.name, item]));
}

export const loadPolicy = defineLoader(async (context, names: string[]) => byName(await readPolicies(context, names)));
export const loadVersionKeys = defineLoader(listVersionKeys);
export const loadPolicyChildren = defineLoader(readChildren);
export const loadPolicyClusters = defineLoader(clustersOfPolicies);
export const loadBudget = defineLoader(async (context, _names: string[]) => byName(await readBudgets(context)));
export const loadGovernedCluster = defineLoader(async (context, ids: number[]) =>
  byId(await readGovernedClusters(context, ids)),
);

export const loadClass = defineLoader(
  async (context, keys: string[]) => new Map((await readClasses(context, keys)).map((each) => [classKey(each), each])),
);

export function versionKeyText({ name, version }: VersionKey): string {
  return `${name}@${version}`;
}

function parseVersionKey(text: string): VersionKey | null {
  const [, name, serial = ""] = /^(.+)@(\d+)$/.exec(text) ?? [];
  const version = parseSerial(serial);
  return name && version !== null ? { name, version } : null;
}

export const loadVersionByText = defineLoader(async (context, texts: string[]) => {
  const versions = await readVersions(
    context,
    texts.flatMap((text) => parseVersionKey(text) ?? []),
  );
  return new Map(versions.map((version) => [versionKeyText(version), version]));
});

export function loadPolicyVersion(context: ApiContext, key: VersionKey): Promise<VersionRecord | null> {
  return loadVersionByText(context, versionKeyText(key));
}

export async function loadPolicyVersions(context: ApiContext, keys: readonly VersionKey[]): Promise<VersionRecord[]> {
  const versions = await Promise.all(keys.map((key) => loadPolicyVersion(context, key)));
  return versions.filter((version) => version !== null);
}
