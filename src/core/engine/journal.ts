import type { FleetEvent } from "../model/event.ts";
import type { Fault } from "../model/fault.ts";
import type { Changes, ClusterRecord, HistoryEntry, MachineRecord } from "../model/record.ts";
import type { InstructionResult, Remediation } from "../model/remediation.ts";

/** What has changed since the last drain. */
export class Journal {
  readonly machines = new Map<string, MachineRecord>();
  readonly remediations = new Map<string, Remediation>();
  readonly faults = new Map<string, Fault>();
  history: HistoryEntry[] = [];
  events: FleetEvent[] = [];
  instructions: InstructionResult[] = [];

  drain(cluster: ClusterRecord | null): Changes | null {
    const { history, events, instructions } = this;
    const size = this.machines.size + this.remediations.size + history.length + events.length + instructions.length;
    if (cluster === null && size + this.faults.size === 0) return null;
    const machines = [...this.machines.values()];
    const remediations = [...this.remediations.values()];
    const faults = [...this.faults.values()];
    this.faults.clear();
    this.machines.clear();
    this.remediations.clear();
    this.history = [];
    this.events = [];
    this.instructions = [];
    return { cluster, machines, remediations, history, events, instructions, faults };
  }
}
