import { whyNotCancellable } from "../../src/core/cancellation.ts";
import type { UserError } from "../../src/services/errors.ts";
import {
  answerRemediation,
  type InstructionOutcome,
  requestRemediation,
  resetChain,
} from "../../src/services/remediations/instruct.ts";
import { pageRemediations } from "../../src/services/remediations/read.ts";
import type { RemediationView } from "../../src/store/remediation-reads.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { ApiContext } from "../context.ts";
import type { RemediationInput, Resolvers, ResolversParentTypes } from "../generated/types.ts";
import { globalId, machineKeyOf, remediationIdOf, withClusterKey } from "../ids.ts";
import { required } from "../loader.ts";
import { loadMachine } from "../machines/loaders.ts";
import { payload } from "../payload.ts";
import { loadPolicyVersion } from "../policies/loaders.ts";
import { loadRemediation } from "./loaders.ts";

type InstructionPayload = ResolversParentTypes["InstructionPayload"];

async function linked(context: ApiContext, id: string | null): Promise<RemediationView | null> {
  return id === null ? null : loadRemediation(context, id);
}

function instructed(context: ApiContext, give: () => Promise<InstructionOutcome>): Promise<InstructionPayload> {
  return payload(async () => {
    const { instruction, remediationId } = await give();
    const message = instruction?.refusal ?? null;
    const userErrors: UserError[] = message === null ? [] : [{ code: "REFUSED", field: null, message }];
    return { instruction, remediation: await linked(context, remediationId), userErrors };
  });
}

function answer(
  context: ApiContext,
  kind: "APPROVE" | "REJECT" | "CANCEL",
  input: RemediationInput,
): Promise<InstructionPayload> {
  return instructed(context, () => answerRemediation(context, kind, { ...input, id: remediationIdOf(input.id) }));
}

export const remediationResolvers: Resolvers = {
  Query: {
    remediations: (_, args, context) => pageRemediations(context, withClusterKey(args.filter), args),
    remediation: (_, { id }, context) => loadRemediation(context, remediationIdOf(id)),
  },
  Mutation: {
    remediationApprove: (_, { input }, context) => answer(context, "APPROVE", input),
    remediationReject: (_, { input }, context) => answer(context, "REJECT", input),
    remediationCancel: (_, { input }, context) => answer(context, "CANCEL", input),
    remediationRequest: (_, { input }, context) =>
      instructed(context, () => requestRemediation(context, { ...input, machine: machineKeyOf(input.machineId) })),
    chainReset: (_, { input }, context) =>
      instructed(context, () => resetChain(context, { ...input, machine: machineKeyOf(input.machineId) })),
  },
  Cluster: {
    remediations: ({ id }, args, context) => pageRemediations(context, { ...args.filter, clusterId: id }, args),
  },
  Machine: {
    remediations: ({ clusterId, uid }, args, context) =>
      pageRemediations(context, { ...args.filter, clusterId, machineUid: uid }, args),
  },
  Decision: {
    remediation: ({ remediationId }, _, context) => linked(context, remediationId),
  },
  Remediation: {
    id: ({ id }) => globalId("Remediation", id),
    uid: ({ id }) => id,
    open: ({ closedAt }) => closedAt === null,
    cancellable: (repair) => repair.closedAt === null && whyNotCancellable(repair) === null,
    cluster: ({ clusterId }, _, context) => required(loadCluster(context, clusterId), "cluster"),
    machine: ({ clusterId, machineUid }, _, context) => loadMachine(context, { clusterId, uid: machineUid }),
    policyName: ({ policy }) => policy?.name,
    policyVersionNumber: ({ policy }) => policy?.version,
    policyVersion: ({ policy }, _, context) => policy && loadPolicyVersion(context, policy),
    predecessor: ({ predecessorId }, _, context) => linked(context, predecessorId),
    replacement: ({ clusterId, replacement }, _, context) =>
      replacement && loadMachine(context, { clusterId, uid: replacement.uid }),
    replacementName: ({ replacement }) => replacement?.name,
  },
  RepairStepRun: {
    endedBecause: ({ end }) => end?.message,
    progress: ({ progress }) => progress?.message,
    blockers: ({ progress }) => progress?.blockers ?? [],
  },
  Instruction: {
    id: ({ id }) => globalId("Instruction", id),
    remediation: ({ remediationId }, _, context) => linked(context, remediationId),
  },
};
