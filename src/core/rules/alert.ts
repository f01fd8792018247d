import type { Instant } from "../model/basics.ts";
import type { NodeAlertRule } from "../model/policy.ts";
import type { NodeAlert } from "../model/signal.ts";
import { formatSelector, matchesSelector } from "../selector.ts";
import { sentence } from "../words.ts";
import { GOOD, type Match, type Matcher, type RuleKind, UNSEEN } from "./kind.ts";

const WHY_IGNORED: Record<NonNullable<NodeAlert["ignored"]>, string> = {
  expired: "was neither repeated nor resolved in time, so it no longer counts",
  predatesNode: "began on an earlier Node of this name, so it counts only if it ends and fires again",
};

export const nodeAlert: RuleKind<"ALERT", "unhealthyAlerts", NodeAlertRule> = {
  kind: "ALERT",
  list: "unhealthyAlerts",
  reason: "UnhealthyNode",
  countsInOutage: true,
  inClusterApi: false,
  // Alertmanager by default passes on the changes to a group every 5 minutes.
  lagSeconds: 330,
  compile(spec) {
    const narrowing = formatSelector({ matchLabels: spec.labels });
    const label = `alert ${spec.name}${narrowing && ` (${narrowing})`}`;
    const match: Matcher["match"] = ({ node }) => {
      if (node.kind !== "present") return UNSEEN;
      return node.facts.alerts === undefined ? GOOD : matchAlerts(spec, node.facts.alerts);
    };
    return { label, subject: spec.name, withinSeconds: null, timerKey: null, condition: null, cost: 0, match };
  },
};

/** One name may fire several times on a Node, as for each GPU. The one that fires the rule first speaks for them. */
function matchAlerts(rule: NodeAlertRule, alerts: readonly NodeAlert[]): Match {
  const matching = alerts.filter(
    ({ name, labels }) => name === rule.name && matchesSelector({ matchLabels: rule.labels }, labels),
  );
  const [first] = matching
    .filter(({ ignored }) => ignored === undefined)
    .map((alert) => ({ alert, dueAt: dueAtOf(alert, rule) }))
    .toSorted((a, b) => (a.dueAt ?? Number.MAX_VALUE) - (b.dueAt ?? Number.MAX_VALUE));
  if (first === undefined) {
    const ignored = matching[0]?.ignored;
    return ignored ? { kind: "error", message: `The alert ${rule.name} ${WHY_IGNORED[ignored]}.` } : GOOD;
  }
  const { alert, dueAt } = first;
  const said = sentence(`The alert ${alert.name} is firing${alert.summary && `: ${alert.summary}`}`);
  const message = dueAt === null ? `${said} Its end may go unreported, so it counts only when it is repeated.` : said;
  return { kind: "bad", message, stamp: alert.sinceAt, dueAt };
}

function dueAtOf(
  { sinceAt, notBeforeAt = 0, confirmedAt }: NodeAlert,
  { timeoutSeconds }: NodeAlertRule,
): Instant | null {
  const dueAt = sinceAt + timeoutSeconds * 1000;
  const isConfirmed = confirmedAt === undefined || (confirmedAt !== null && confirmedAt >= dueAt);
  return isConfirmed ? Math.max(dueAt, notBeforeAt) : null;
}
