export { admit } from "./admit.ts";
export { budgetAlertKey, releaseEvent } from "./events.ts";
export {
  BUILT_IN_BUDGET,
  BUILT_IN_BUDGET_NAME,
  budgetLimit,
  budgetWindowMs,
  clusterShare,
  mayRelease,
} from "./limit.ts";
