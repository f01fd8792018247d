import type { FeedContext } from "../src/services/events/follow.ts";

/** Lives for one operation, which for a subscription is its whole life. */
export type ApiContext = FeedContext;
