import { randomBytes } from "node:crypto";
import { assertAllowedHost, ForbiddenAddressError } from "../../kube/address.ts";
import type { Receiver } from "../../store/receivers/receivers.ts";
import type { Cipher } from "../cipher.ts";
import type { UserError } from "../errors.ts";

/** Where a receiver is and how we prove who we are. Stored only encrypted, since a Slack URL is itself a secret. */
export interface ReceiverTarget {
  url: string;
  authorization: string | null;
  signingSecret: string | null;
}

export const SECRET_PREFIX = "whsec_";
const MAX_LENGTH = 4000;

export function newSigningSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

export function sealTarget(cipher: Cipher, target: ReceiverTarget): Pick<Receiver, "origin" | "sealedTarget"> {
  return { origin: new URL(target.url).origin, sealedTarget: cipher.seal(JSON.stringify(target)) };
}

export function openTarget(cipher: Cipher, receiver: Receiver): ReceiverTarget {
  return JSON.parse(cipher.open(receiver.sealedTarget)) as ReceiverTarget;
}

function urlProblem(text: string): string | null {
  if (text.length > MAX_LENGTH) return `The url may have at most ${MAX_LENGTH} characters.`;
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return "The url must start with https:// or http://.";
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
    assertAllowedHost(url.hostname);
    return null;
  } catch (error) {
    return error instanceof ForbiddenAddressError
      ? `${error.message}.`
      : "A % in the url's user or password must be written %25.";
  }
}

/** Makes no connection, and quotes no secret. A host name is checked again each time that it is resolved. */
export function targetProblems({ url, authorization }: ReceiverTarget): UserError[] {
  const problems: UserError[] = [];
  const message = urlProblem(url);
  if (message) problems.push({ code: "INVALID", field: "url", message });
  if (authorization !== null && (authorization.length > MAX_LENGTH || !/^[ -~]+$/.test(authorization))) {
    const rule = `The authorization must be one line of at most ${MAX_LENGTH} ASCII characters, such as "Bearer …".`;
    problems.push({ code: "INVALID", field: "authorization", message: rule });
  }
  return problems;
}
