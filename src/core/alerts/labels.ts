import { CLUSTER_LABEL, type Labels, MANAGEMENT_LABEL, NAMESPACE_LABEL } from "../model/basics.ts";
import { readable } from "../words.ts";
import { type AlertFacts, registrationOf } from "./facts.ts";

const LONGEST_VALUE = 500;
const SHOWN_UNDER_OTHER_NAMES = [CLUSTER_LABEL, NAMESPACE_LABEL, MANAGEMENT_LABEL];

/**
 * An alert's identity in Alertmanager. Nothing in it depends on the receiver or on when it is sent, so that replicas
 * see one alert and a resolution matches what fired.
 */
export function alertLabels(facts: Omit<AlertFacts, "type"> & { type: string }, key: string): Labels {
  const type = facts.type.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  const labels = {
    alertname: `Fleetmedic${type}`,
    cause: facts.name,
    severity: facts.severity.toLowerCase(),
    fleetmedic_alert: key,
    management_cluster: registrationOf(facts),
    cluster: facts.cluster?.name,
    namespace: facts.cluster?.namespace,
    zone: facts.zone,
    pool: facts.pool,
    machine: facts.machine,
    node: facts.node,
    hold_code: facts.holdCode,
    ...prefixed(facts.cluster?.labels ?? {}),
  };
  return Object.fromEntries(
    Object.entries(labels).flatMap(([name, value]) => (value ? [[name, readable(value, LONGEST_VALUE)]] : [])),
  );
}

/** The prefix keeps a cluster's label such as `severity` from steering the alert. Names that clash are numbered. */
function prefixed(clusterLabels: Labels): Labels {
  const labels: Record<string, string> = {};
  for (const [key, value] of Object.entries(clusterLabels).toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    if (SHOWN_UNDER_OTHER_NAMES.includes(key)) continue;
    const wanted = `label_${key.replace(/\W/g, "_")}`;
    let name = wanted;
    for (let count = 2; name in labels; count++) name = `${wanted}_${count}`;
    labels[name] = value;
  }
  return labels;
}
