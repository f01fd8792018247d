import type { FactChange, HistoryEntry } from "../../core/model/record.ts";

const LISTED_CHANGES = 5;

export function describeEntry(entry: HistoryEntry): string {
  switch (entry.kind) {
    case "VERDICT":
      return `${entry.data.state}: ${entry.data.message}`;
    case "DECISION":
      return `${entry.data.action}: ${entry.data.message}`;
    case "MACHINE":
      return entry.data.facts ? describeChanges("Machine", entry.data.changes) : "The Machine is gone.";
    case "NODE":
      return describeChanges("Node", entry.data.changes);
    case "CLUSTER": {
      const { view } = entry.data;
      if (view.kind === "stale") return `Our view is stale: ${view.reason}`;
      return view.kind === "fresh" ? "Our view is fresh." : "The cluster has not been read yet.";
    }
  }
}

function describeChanges(subject: string, changes: FactChange[]): string {
  if (changes.length === 0) return `The ${subject} was recorded.`;
  const parts = changes.slice(0, LISTED_CHANGES).map(({ field, name, from, to }) => {
    const what = field === "presence" || field === "other" ? name : `${field} ${name}`;
    return `${what} ${from ?? "absent"} -> ${to ?? "absent"}`;
  });
  const more = changes.length > LISTED_CHANGES ? `; and ${changes.length - LISTED_CHANGES} more` : "";
  return `${parts.join("; ")}${more}`;
}
