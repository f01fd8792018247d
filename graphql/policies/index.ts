import type { Area } from "../area.ts";
import { budgetResolvers } from "./budgets.ts";
import { classResolvers } from "./classes.ts";
import { configurationResolvers } from "./configuration.ts";
import { editResolvers } from "./edits.ts";
import { insightResolvers } from "./insights.ts";
import { loadBudget, loadClass, loadPolicy, loadVersionByText } from "./loaders.ts";
import { versionResolvers } from "./versions.ts";

export const policies: Area = {
  resolvers: [
    versionResolvers,
    editResolvers,
    configurationResolvers,
    budgetResolvers,
    classResolvers,
    insightResolvers,
  ],
  nodes: {
    HealthPolicy: loadPolicy,
    HealthPolicyVersion: loadVersionByText,
    RemediationBudget: loadBudget,
    ClusterClass: loadClass,
  },
};
