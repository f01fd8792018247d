import type { AttentionView } from "../../src/store/alerts/attention.ts";

export type AttentionItemSource = AttentionView;
