import { counted } from "../../words.ts";
import type { Instant } from "../../model/basics.ts";
import type { Remediation } from "../../model/remediation.ts";
import { compilePolicy } from "../../policy/compile.ts";
import { DEFAULT_SETTINGS, type RepairSettings } from "../../policy/settings.ts";
import type { ClusterContext, ClusterReader } from "../state.ts";

/** Those of the repair's own policy, which outlast its Machine. */
export function settingsOf(state: ClusterReader, repair: Remediation): RepairSettings {
  const policy = state.rules.policies.find(({ name }) => name === repair.policy?.name);
  return policy === undefined ? DEFAULT_SETTINGS : compilePolicy(policy).settings;
}

/** If the time has not come, schedules a wake-up for it. */
export function isDue(state: ClusterContext, repair: Remediation, at: Instant): boolean {
  if (state.now < at) state.schedule.wake(repair.machineUid, at);
  return state.now >= at;
}

export function minutesText(seconds: number): string {
  return seconds < 60 ? counted(Math.round(seconds), "second") : counted(Math.round(seconds / 60), "minute");
}

/** The end of a repair that ran out of time. `standing` says where it had got to. */
export function overdueMessage(state: ClusterReader, repair: Remediation, standing: string): string {
  return `Fleetmedic stopped waiting after ${minutesText(settingsOf(state, repair).giveUpAfterSeconds)}. ${standing}`;
}
