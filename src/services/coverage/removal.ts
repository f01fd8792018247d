import { counted, listed } from "../../core/words.ts";
import { listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { FLEET } from "../../store/scope.ts";
import { leftUnchecked, lossText } from "./left-unchecked.ts";

const LISTED_CLUSTERS = 100;

/** Says what nothing will check once Fleetmedic no longer follows these clusters. The caller must be allowed to see them. */
export async function uncheckedOnRemoval(
  db: Db,
  removed: { registrationId: number } | { clusterId: number },
): Promise<string[]> {
  const clusterIds =
    "clusterId" in removed
      ? [removed.clusterId]
      : (await listClusterOutlines(db, [FLEET]))
          .filter(({ registrationId }) => registrationId === removed.registrationId)
          .map(({ id }) => id);
  const after = { active: [], pins: new Map() };
  const losses = await leftUnchecked(db, FLEET, { before: await loadFleetRules(db), after, clusterIds });
  if (losses.length === 0) return [];
  const bare = losses.filter(({ stillCheckedCount }) => stillCheckedCount === 0).map(({ clusterName }) => clusterName);
  const partial = losses.filter(({ stillCheckedCount }) => stillCheckedCount > 0);
  const unlisted = partial.length - LISTED_CLUSTERS;
  return [
    bare.length > 0 && `${counted(bare.length, "cluster")} will have no checks left: ${listed(bare, LISTED_CLUSTERS)}.`,
    ...partial.slice(0, LISTED_CLUSTERS).map(lossText),
    unlisted > 0 && `${counted(unlisted, "more cluster")} will lose some of their checks.`,
    'To keep those Machines checked, first apply the output of "fleetmedic policy export --to v1beta2" with kubectl.',
  ].filter((line) => line !== false);
}
