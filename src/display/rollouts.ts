/** What a rollout carries, in short: "workers v2", or "base v3 and 2 more". */
export function rolloutTitle({ policies }: { policies: readonly { name: string; version: number }[] }): string {
  const [first = "", ...rest] = policies.map(({ name, version }) => `${name} v${version}`);
  return rest.length === 0 ? first : `${first} and ${rest.length} more`;
}

interface Finding {
  machineName: string;
  kind: string;
  rule: string;
  evidence: string;
}

/** A tie or a lost rule says the same of a whole pool, so Machines with the same finding share a line. */
export function alikeTogether(
  findings: readonly Finding[],
): (Omit<Finding, "machineName"> & { machineNames: string })[] {
  const lines = new Map<string, Omit<Finding, "machineName"> & { machineNames: string }>();
  for (const { machineName, ...finding } of findings) {
    const key = [finding.kind, finding.rule, finding.evidence].join("\n");
    const earlier = lines.get(key)?.machineNames;
    lines.set(key, { ...finding, machineNames: earlier ? `${earlier}, ${machineName}` : machineName });
  }
  return [...lines.values()];
}
