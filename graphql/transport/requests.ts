import type { FastifyReply, FastifyRequest, onRequestAsyncHookHandler } from "fastify";
import type { Logger } from "pino";
import type { Caller } from "../../src/services/caller.ts";
import { presentFailure, statusOf } from "./errors.ts";
import type { Gate, RequireAccess } from "./gate.ts";
import type { Credentials } from "./failed-sign-ins.ts";

const callers = new WeakMap<FastifyRequest, Caller>();

/** Runs before the body is read, so that the body of a request without a valid token costs nothing. */
export function requireCaller(gate: Gate, requireAccess?: RequireAccess): onRequestAsyncHookHandler {
  return async (request) => {
    const caller = await gate.authenticate(credentialsOf(request), requireAccess);
    gate.quotas.spendRequest(caller);
    chargeBody(gate, caller, request);
    callers.set(request, caller);
  };
}

/** A stated length counts at once, so that bodies which arrive together cannot all pass. */
function chargeBody({ quotas, backend }: Gate, caller: Caller, { headers, raw }: FastifyRequest): void {
  const stated = headers["content-length"];
  // A longer one is refused unread.
  if (stated !== undefined)
    return quotas.chargeBytes(caller, Math.min(Number(stated), backend.settings.limits.bodyBytes));
  const { socket } = raw;
  const before = socket.bytesRead;
  raw.once("end", () => quotas.chargeBytes(caller, socket.bytesRead - before));
}

export function credentialsOf({ headers, ip }: FastifyRequest): Credentials {
  return { authorization: headers.authorization, address: ip };
}

export function callerOf(request: FastifyRequest): Caller {
  const caller = callers.get(request);
  if (!caller) throw new Error(`${request.url} is served without authentication.`);
  return caller;
}

export function sendFailure(reply: FastifyReply, failure: unknown, log: Logger, status?: number): FastifyReply {
  const errors = presentFailure(failure, log);
  const retryAfter = errors[0]?.extensions.retryAfterSeconds;
  if (typeof retryAfter === "number") reply.header("retry-after", retryAfter);
  reply.code(status ?? statusOf(errors));
  if (reply.statusCode === 401) reply.header("www-authenticate", 'Bearer realm="fleetmedic"');
  return reply.send({ errors: errors.map((error) => error.toJSON()) });
}
