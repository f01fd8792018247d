// What the engine must remember across restarts. The store keeps both as opaque JSON.

export type MachineMemory = Record<string, never>;
export type ClusterMemory = Record<string, never>;
