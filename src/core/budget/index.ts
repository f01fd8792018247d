export { admit } from "./admit.ts";
export { releaseEvent } from "./events.ts";
export {
  BUILT_IN_BUDGET,
  BUILT_IN_BUDGET_NAME,
  budgetLimit,
  budgetWindowMs,
  mayRelease,
} from "./limit.ts";
export { refundsOf } from "./refunds.ts";
