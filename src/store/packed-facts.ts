import type { Instant } from "../core/model/basics.ts";
import type { Condition, MachineFacts, NodeFacts, NodeView } from "../core/model/facts.ts";

// Facts as they are stored. Lists take half the room of objects, and half the time to parse. Each comes in two parts:
// what is one Machine's own, and what the Machines of a pool usually have in common, so that it can be read once.
// The places are a stored format: a new field goes at the end of a list, as optional.

type ConditionText = [type: string, status: string, reason: string, message: string];
type Gate = MachineFacts["readinessGates"][number];

export type OwnOfMachine = [
  uid: string,
  name: string,
  createdAt: Instant,
  infrastructureReadyAt: Instant | null,
  nodeName: string | null,
  failureDomain: string | null,
  transitions: (Instant | null)[],
];

export type CommonOfMachine = [
  standIn: boolean,
  topologyPart: MachineFacts["topologyPart"],
  namespace: string,
  pool: string | null,
  labels: MachineFacts["labels"],
  conditions: ConditionText[],
  readinessGates: [type: string, polarity: Gate["polarity"], optional: boolean][],
  repairer: MachineFacts["repairer"],
  controlPlane: MachineFacts["controlPlane"],
  kubernetesVersion: string | null,
  /** Only those that differ from `USUAL`. */
  unusual: Partial<Pick<MachineFacts, RareField>>,
];

export type OwnOfNode = [
  uid: string,
  name: string,
  createdAt: Instant | null,
  zone: string | null,
  labels: NodeFacts["labels"],
  transitions: (Instant | null)[],
  providerId?: string | null,
  zoneId?: string | null,
  systemUuid?: string | null,
];

export type CommonOfNode = [
  conditions: ConditionText[],
  taints: NodeFacts["taints"],
  unschedulable: boolean,
  kubeletVersion: string | null,
  osImage: string | null,
  region?: string | null,
  cloud?: string | null,
  unusual?: Pick<NodeFacts, "deletingSince" | "updater" | "clockOffsetSeconds" | "silentSince" | "alerts">,
];

export type PackedMachine = [own: OwnOfMachine, common: CommonOfMachine];
export type PackedNode = [own: OwnOfNode | null, common: CommonOfNode | Exclude<NodeView["kind"], "present">];

const USUAL = {
  deletingSince: null,
  skippedBy: null,
  remediationRequested: false,
  failure: null,
  updatingInPlaceSince: null,
  preserved: null,
  ownerSuspectSince: null,
  handOver: null,
  occupiesSlot: undefined,
  creating: undefined,
  startupTimeoutSeconds: undefined,
  startupSince: undefined,
  pairingDoubt: undefined,
} satisfies Partial<MachineFacts>;
type RareField = keyof typeof USUAL;
const RARE_FIELDS = Object.keys(USUAL) as RareField[];

export function packMachine(facts: MachineFacts): PackedMachine {
  const { uid, name, createdAt, infrastructureReadyAt, nodeName, failureDomain, conditions } = facts;
  const unusual = RARE_FIELDS.filter((field) => facts[field] !== USUAL[field]).map((field) => [field, facts[field]]);
  return [
    [uid, name, createdAt, infrastructureReadyAt, nodeName, failureDomain, conditions.map(transitionOf)],
    [
      facts.standIn,
      facts.topologyPart,
      facts.namespace,
      facts.pool,
      facts.labels,
      conditions.map(textOf),
      facts.readinessGates.map(({ type, polarity, optional }) => [type, polarity, optional]),
      facts.repairer,
      facts.controlPlane,
      facts.kubernetesVersion,
      Object.fromEntries(unusual),
    ],
  ];
}

export function unpackMachine(own: OwnOfMachine, common: CommonOfMachine): MachineFacts {
  const unusual = common[10];
  const facts: MachineFacts = {
    uid: own[0],
    name: own[1],
    namespace: common[2],
    standIn: common[0],
    createdAt: own[2],
    deletingSince: unusual.deletingSince ?? null,
    labels: common[4],
    conditions: conditionsOf(common[5], own[6]),
    nodeName: own[4],
    pool: common[3],
    repairer: common[7],
    controlPlane: common[8],
    topologyPart: common[1],
    failureDomain: own[5],
    kubernetesVersion: common[9],
    infrastructureReadyAt: own[3],
    readinessGates: common[6].map((gate) => ({ type: gate[0], polarity: gate[1], optional: gate[2] })),
    skippedBy: unusual.skippedBy ?? null,
    remediationRequested: unusual.remediationRequested ?? false,
    failure: unusual.failure ?? null,
    updatingInPlaceSince: unusual.updatingInPlaceSince ?? null,
    preserved: unusual.preserved ?? null,
    ownerSuspectSince: unusual.ownerSuspectSince ?? null,
    handOver: unusual.handOver ?? null,
  };
  if (unusual.occupiesSlot !== undefined) facts.occupiesSlot = unusual.occupiesSlot;
  if (unusual.creating !== undefined) facts.creating = unusual.creating;
  if (unusual.startupTimeoutSeconds !== undefined) facts.startupTimeoutSeconds = unusual.startupTimeoutSeconds;
  if (unusual.startupSince !== undefined) facts.startupSince = unusual.startupSince;
  if (unusual.pairingDoubt !== undefined) facts.pairingDoubt = unusual.pairingDoubt;
  return facts;
}

export function packNode(node: NodeView): PackedNode {
  if (node.kind !== "present") return [null, node.kind];
  const { uid, name, createdAt, zone, labels, conditions, taints, unschedulable, kubeletVersion, osImage } = node.facts;
  const { providerId, zoneId, region, cloud, deletingSince, updater, clockOffsetSeconds, silentSince } = node.facts;
  const unusual = { deletingSince, updater, clockOffsetSeconds, silentSince, alerts: node.facts.alerts };
  return [
    [
      uid,
      name,
      createdAt,
      zone,
      labels,
      conditions.map(transitionOf),
      providerId,
      zoneId,
      node.facts.systemUuid ?? null,
    ],
    [conditions.map(textOf), taints, unschedulable, kubeletVersion, osImage, region, cloud, unusual],
  ];
}

export function unpackNode(own: PackedNode[0], common: PackedNode[1]): NodeView {
  if (typeof common === "string") return { kind: common };
  if (own === null) throw new Error("A stored Node is present, but has no name.");
  const facts: NodeFacts = {
    uid: own[0],
    name: own[1],
    createdAt: own[2],
    labels: own[4],
    conditions: conditionsOf(common[0], own[5]),
    taints: common[1],
    unschedulable: common[2],
    zone: own[3],
    kubeletVersion: common[3],
    osImage: common[4],
    providerId: own[6] ?? null,
    zoneId: own[7] ?? null,
    region: common[5] ?? null,
    cloud: common[6] ?? null,
  };
  if (own[8]) facts.systemUuid = own[8];
  return { kind: "present", facts: Object.assign(facts, common[7]) };
}

function textOf({ type, status, reason, message }: Condition): ConditionText {
  return [type, status, reason, message];
}

function transitionOf({ lastTransitionAt }: Condition): Instant | null {
  return lastTransitionAt;
}

function conditionsOf(texts: ConditionText[], transitions: (Instant | null)[]): Condition[] {
  return texts.map((text, index) => ({
    type: text[0],
    status: text[1],
    reason: text[2],
    message: text[3],
    lastTransitionAt: transitions[index] ?? null,
  }));
}
