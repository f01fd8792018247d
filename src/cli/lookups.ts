import { listWords } from "../manifests/spelling.ts";
import { request } from "./client.ts";
import { CliError, found } from "./exit.ts";
import {
  type ClusterFragment,
  FindCluster,
  FindMachine,
  type FindMachineQuery,
  FindRegistration,
  LatestRemediation,
  ListClusters,
  ListRollouts,
  type RegistrationFragment,
  type RolloutFragment,
} from "./generated/operations.ts";

export async function clusterNamed(name: string): Promise<ClusterFragment> {
  return found((await request(FindCluster, { name })).cluster, `cluster named ${name}`);
}

/** Finds removed clusters too, since their records can still be listed. */
export async function isClusterName(name: string): Promise<boolean> {
  return (await request(ListClusters, { filter: { name, includeRemoved: true }, first: 1 })).page.nodes.length > 0;
}

export async function optionalClusterId(name: string | undefined): Promise<string | undefined> {
  return name === undefined ? undefined : (await clusterNamed(name)).id;
}

export async function registrationNamed(name: string): Promise<RegistrationFragment> {
  return found((await request(FindRegistration, { name })).registration, `registration named ${name}`);
}

export async function latestRollout(policy: string): Promise<RolloutFragment> {
  return found((await request(ListRollouts, { policy, first: 1 })).page.nodes[0], `rollout of ${policy}`);
}

export function describeMachineName(name: string, cluster: string | undefined): string {
  return `Machine or Node named ${name}${cluster === undefined ? "" : ` in ${cluster}`}`;
}

export async function machineNamed(
  name: string,
  cluster: string | undefined,
): Promise<NonNullable<FindMachineQuery["machine"]>> {
  return found((await request(FindMachine, { name, cluster })).machine, describeMachineName(name, cluster));
}

/** A remediation's `uid`, as tables show it, or its `id`, which unlike a Kubernetes name has capitals. */
export function isRemediationId(text: string): boolean {
  return /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[A-Z][\w-]{40,})$/.test(text);
}

/** A Machine's name stands for its latest repair. */
export async function remediationIdOf(subject: string, cluster: string | undefined): Promise<string> {
  if (isRemediationId(subject)) return subject;
  const { machine } = await request(LatestRemediation, { name: subject, cluster });
  const { name, remediations } = found(machine, describeMachineName(subject, cluster));
  return found(remediations.nodes[0], `repair of ${name}`).id;
}

/** Reads `TYPE NAME` or `TYPE/NAME`, as kubectl does. The type may be a plural. */
export function typeAndName<Type extends string>(
  words: readonly (string | undefined)[],
  types: readonly Type[],
  ...otherForms: string[]
): { type: Type; name: string } {
  const [first = "", second] = words;
  const [written = "", ...rest] = first.split("/");
  const type = types.find((candidate) => [candidate, `${candidate}s`].includes(written.toLowerCase()));
  const name = rest.length > 0 ? rest.join("/") : second;
  if (type === undefined || !name || (rest.length > 0 && second !== undefined)) {
    throw new CliError(`Write ${listWords([...otherForms, ...types.map((candidate) => `${candidate}/NAME`)], "or")}.`);
  }
  return { type, name };
}

/** Reads `TYPE NAME` or `TYPE/NAME` from the front of the words, and gives back those that follow. */
export function leadingSubject<Type extends string>(
  words: readonly string[],
  types: readonly Type[],
): { type: Type; name: string; rest: string[] } {
  const length = words[0]?.includes("/") ? 1 : 2;
  return { ...typeAndName(words.slice(0, length), types), rest: words.slice(length) };
}

/** As `typeAndName`, where a name alone is a Machine's. */
export function machineByDefault<Type extends string>(
  subject: string,
  second: string | undefined,
  otherTypes: readonly Type[],
): { type: Type | "machine"; name: string } {
  const bare = second === undefined && !subject.includes("/");
  return typeAndName(bare ? ["machine", subject] : [subject, second], ["machine", ...otherTypes]);
}
