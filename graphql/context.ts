import type { Backend } from "../src/services/context.ts";
import type { FeedContext } from "../src/services/events/follow.ts";

/** Lives for one operation, which for a subscription is its whole life. */
export type ApiContext = Backend & FeedContext;
