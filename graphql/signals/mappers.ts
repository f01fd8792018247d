import type { NodeAlert } from "../../src/core/model/signal.ts";
import type { SignalView } from "../../src/store/signals/reads.ts";

export type SignalSource = SignalView;
export type NodeAlertSource = NodeAlert;
