import { modeOf } from "../../src/core/cluster-mode.ts";
import type { ManifestKind } from "../../src/manifests/manifest.ts";
import { diffManifests } from "../../src/services/configuration/apply.ts";
import { readClusterModes } from "../../src/services/configuration/cluster-modes.ts";
import { listSourceObjects, recordsOf, sourceObjectKey } from "../../src/services/configuration/read.ts";
import { receiverSpecOf } from "../../src/services/configuration/receivers.ts";
import { extrasOf } from "../../src/services/configuration/entries.ts";
import { pageOfList } from "../../src/services/paging.ts";
import type { ObjectChange } from "../../src/services/policies/changes.ts";
import type { ManifestDiff } from "../../src/services/policies/render.ts";
import type { ManifestExtras } from "../../src/store/manifest-records.ts";
import type { ApiContext } from "../context.ts";
import type { Resolvers } from "../generated/types.ts";
import { defineLoader } from "../loader.ts";
import { payload } from "../payload.ts";
import { loadText } from "./rendering.ts";

type Metadata = ManifestExtras & { source: string | null };

function metadataLoader(
  kind: ManifestKind,
): (object: { name: string }, args: unknown, context: ApiContext) => Promise<Metadata> {
  const load = defineLoader((context, names: string[]) => recordsOf(context, kind, names));
  return async ({ name }, _args, context) => {
    const record = await load(context, name);
    return { ...extrasOf(record), source: record?.source ?? null };
  };
}

export const policyMetadata = metadataLoader("HealthPolicy");
export const budgetMetadata = metadataLoader("RemediationBudget");
const receiverMetadata = metadataLoader("Receiver");

export function objectDiff({ kind, name, before, after, extras }: ObjectChange): ManifestDiff {
  return {
    kind,
    name,
    from: before && { label: "before", spec: before, extras: extras.before },
    to: after && { label: "after", spec: after, extras: extras.after },
  };
}

export const configurationResolvers: Resolvers = {
  Query: {
    manifestsDiff: (_root, { input }, context) => payload(() => diffManifests(context, input)),
    clusterModes: async (_root, page, context) => {
      const modes = (await readClusterModes(context)).toSorted((a, b) => (a.name < b.name ? -1 : 1));
      return pageOfList(page, modes, ({ name }) => name);
    },
    sourceObjects: async (_root, { source, ...page }, context) =>
      pageOfList(page, await listSourceObjects(context, source ?? null), sourceObjectKey),
  },
  HealthPolicy: {
    metadata: policyMetadata,
    rolloutSpec: async (policy, args, context) => (await policyMetadata(policy, args, context)).rollout,
  },
  RemediationBudget: { metadata: budgetMetadata },
  Receiver: {
    metadata: receiverMetadata,
    yaml: async (receiver, args, context) => {
      if (receiver.declaredTarget === null) return null;
      const extras = await receiverMetadata(receiver, args, context);
      return loadText(context, { kind: "Receiver", name: receiver.name, spec: receiverSpecOf(receiver), extras });
    },
  },
  ClusterMode: {
    mode: ({ spec }) => modeOf(spec),
    priority: ({ spec }) => spec.priority ?? 0,
    metadata: metadataLoader("ClusterMode"),
  },
  ObjectChange: { diff: objectDiff },
};
