import { RequestError } from "../src/services/errors.ts";
import { isStorable } from "../src/services/inputs.ts";
import type { MachineKey } from "../src/store/machine-reads.ts";

export function globalId(type: string, key: string | number): string {
  return Buffer.from(`${type}:${key}`).toString("base64url");
}

export function machineKeyText({ clusterId, uid }: MachineKey): string {
  return `${clusterId}/${uid}`;
}

export function parseId(id: string): { type: string; key: string } | null {
  const [, type, key] = /^([A-Z]\w*):(.+)$/s.exec(Buffer.from(id, "base64url").toString()) ?? [];
  return type && key && isStorable(key) ? { type, key } : null;
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

/** Null unless the key fits a Postgres integer. */
export function parseSerial(key: string): number | null {
  return /^[1-9]\d{0,9}$/.test(key) && Number(key) < 2 ** 31 ? Number(key) : null;
}

/** Null unless the key could be a place in the event log. */
export function parseEventId(key: string): number | null {
  return /^[1-9]\d{0,14}$/.test(key) ? Number(key) : null;
}

export function parseMachineKey(key: string): MachineKey | null {
  const [, serial = "", uid] = /^(\d+)\/(.+)$/s.exec(key) ?? [];
  const clusterId = parseSerial(serial);
  return clusterId !== null && uid ? { clusterId, uid } : null;
}

function read<Key>(id: string, type: string, parse: (key: string) => Key | null): Key {
  const parsed = parseId(id);
  const key = parsed?.type === type ? parse(parsed.key) : null;
  if (key !== null) return key;
  throw new RequestError("BAD_USER_INPUT", `${JSON.stringify(id.slice(0, 100))} is not the id of any ${type}.`, {
    idOf: type,
  });
}

export function keyOf(id: string, type: string): string {
  return read(id, type, (key) => key);
}

export function uuidOf(id: string, type: string): string {
  return read(id, type, (key) => (isUuid(key) ? key : null));
}

export function serialOf(id: string, type: string): number {
  return read(id, type, parseSerial);
}

export function eventIdOf(id: string, type: string): number {
  return read(id, type, parseEventId);
}

export function clusterIdOf(id: string): number {
  return serialOf(id, "Cluster");
}

export function machineKeyOf(id: string): MachineKey {
  return read(id, "Machine", parseMachineKey);
}

/** Logs and alerts name a repair by its UUID, so that serves too. */
export function remediationIdOf(id: string): string {
  return isUuid(id) ? id : uuidOf(id, "Remediation");
}

/** Reads an id that the caller may leave out. */
export function optionalId<Key>(id: string | null | undefined, keyOfId: (id: string) => Key): Key | null {
  return id === null || id === undefined ? null : keyOfId(id);
}

/** A filter whose `clusterId` is the key in that global id. */
export function withClusterKey<Terms extends { clusterId?: string | null }>(
  filter: Terms | null | undefined,
): Partial<Omit<Terms, "clusterId">> & { clusterId: number | null } {
  const terms: Partial<Terms> = filter ?? {};
  return { ...terms, clusterId: optionalId(filter?.clusterId, clusterIdOf) };
}
