import type { MachineChange } from "../../src/core/preview/shadow.ts";
import type { Gap, ReplayedRepair } from "../../src/core/replay/model.ts";
import type { Member, RolloutPolicy, RolloutRecords } from "../../src/core/rollout/model.ts";
import type { ClusterPreview, Preview } from "../../src/services/previews/preview.ts";
import type { NativeDelivery, NamedClassDelivery } from "../../src/store/native-deliveries.ts";
import type { StoredReplay } from "../../src/store/replays.ts";

export type PreviewSource = Preview;
export type PreviewClusterSource = ClusterPreview;
export type PreviewChangeSource = MachineChange & { clusterId: number };
export type ReplaySource = StoredReplay;
export type ReplayDraftSource = StoredReplay["request"]["drafts"][number];
export type ReplayRepairSource = ReplayedRepair;
export type ReplayGapSource = Gap;
export type RolloutSource = RolloutRecords;
export type RolloutPolicySource = RolloutPolicy;
export type RolloutClusterSource = Member;
export type NativeDeliverySource = NativeDelivery;
export type NativeClassDeliverySource = NamedClassDelivery;
