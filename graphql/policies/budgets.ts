import { deleteBudget, resetBudget } from "../../src/services/budgets/manage.ts";
import { countWaiting, readBudgets, tripMessageOf } from "../../src/services/budgets/read.ts";
import { pageOfList } from "../../src/services/paging.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId } from "../ids.ts";
import { payload } from "../payload.ts";
import { budgetMetadata, objectDiff } from "./configuration.ts";
import { loadBudget } from "./loaders.ts";
import { loadText } from "./rendering.ts";

export const budgetResolvers: Resolvers = {
  Query: {
    remediationBudget: (_root, { name }, context) => loadBudget(context, name),
    remediationBudgets: async (_root, args, context) =>
      pageOfList(args, await readBudgets(context), ({ name }) => name),
  },
  Mutation: {
    budgetReset: (_root, { input }, context) => payload(() => resetBudget(context, input)),
    budgetDelete: (_root, { input }, context) => payload(() => deleteBudget(context, input)),
  },
  RemediationBudget: {
    id: ({ name }) => globalId("RemediationBudget", name),
    enabled: ({ spec }) => spec.enabled ?? true,
    yaml: async ({ name, spec }, args, context) =>
      loadText(context, {
        kind: "RemediationBudget",
        name,
        spec,
        extras: await budgetMetadata({ name }, args, context),
      }),
    tripped: ({ trippedAt }) => trippedAt !== null,
    tripMessage: (budget, _args, context) => tripMessageOf(context, budget),
    waiting: (budget, _args, context) => countWaiting(context, budget),
  },
  BudgetChange: {
    diff: objectDiff,
    budget: ({ name }, _args, context) => loadBudget(context, name),
  },
};
