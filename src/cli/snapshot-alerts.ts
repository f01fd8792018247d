import { groupBy } from "../core/lists.ts";
import type { Instant } from "../core/model/basics.ts";
import type { AlertReport, NodeAlert } from "../core/model/signal.ts";
import { withAlerts } from "../core/signals/node-alerts.ts";
import { type LabelMapping, namesIn } from "../core/signals/subject.ts";
import { counted, listed } from "../core/words.ts";
import { readAlerts } from "../manifests/alertmanager.ts";
import { type Source, textOf } from "../manifests/source.ts";
import type { ClusterSnapshot } from "../providers/snapshot.ts";
import { CliError } from "./exit.ts";

export interface AlertFile {
  source: Source;
  mapping: LabelMapping;
}

/** Adds a file's alerts to the Nodes that they name. A snapshot has no past, so each is timed from its own start. */
export function addAlerts(
  clusters: ClusterSnapshot[],
  { source, mapping }: AlertFile,
  now: Instant,
): { clusters: ClusterSnapshot[]; warnings: string[] } {
  const firing = reportsIn(source).filter((report) => report.firing && (report.endsAt ?? Infinity) > now);
  const byNode = groupBy(firing, ({ labels }) => {
    const { clusterName, nodeName } = namesIn(labels, mapping);
    const named = clusters.filter(({ name, namespace }) => [null, name, `${namespace}/${name}`].includes(clusterName));
    return named.length === 1 ? `${named[0]?.namespace}/${named[0]?.name}/${nodeName}` : null;
  });
  const unmatched = new Set(firing);
  const withTheirs = clusters.map((cluster) => ({
    ...cluster,
    observations: cluster.observations.map((observation) => {
      const { node } = observation;
      if (node.kind !== "present") return observation;
      const reports = byNode.get(`${cluster.namespace}/${cluster.name}/${node.facts.name}`) ?? [];
      for (const report of reports) unmatched.delete(report);
      return withAlerts(
        observation,
        reports.map((report) => nodeAlertOf(report, node.facts.createdAt, now)),
      );
    }),
  }));
  const names = listed([...new Set([...unmatched].map(({ name }) => name))]);
  const warnings =
    unmatched.size > 0 ? [`No Node of the input matches ${counted(unmatched.size, "alert")}: ${names}.`] : [];
  return { clusters: withTheirs, warnings };
}

function nodeAlertOf(
  { name, labels, summary, startsAt }: AlertReport,
  createdAt: Instant | null,
  now: Instant,
): NodeAlert {
  const alert = { name, labels, summary, sinceAt: Math.min(startsAt, now) };
  return startsAt < (createdAt ?? 0) ? { ...alert, ignored: "predatesNode" } : alert;
}

function reportsIn(source: Source): AlertReport[] {
  const delivery = readAlerts(parseJson(source));
  if ("error" in delivery) throw new CliError(`${source.name}: ${delivery.error}`);
  if (delivery.problems.length > 0) throw new CliError(`${source.name}: ${listed(delivery.problems)}`);
  return delivery.reports;
}

function parseJson(source: Source): unknown {
  try {
    return JSON.parse(textOf(source));
  } catch (error) {
    throw new CliError(`${source.name} is not JSON: ${error instanceof Error ? error.message : String(error)}`);
  }
}
