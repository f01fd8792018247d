import type { LoggedEvent } from "../../src/store/event-reads.ts";

export type EventSource = LoggedEvent;
