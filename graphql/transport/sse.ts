import type { ServerResponse } from "node:http";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { ExecutionResult } from "graphql";
import { presentFailure, statusOf } from "./errors.ts";
import type { Gate } from "./gate.ts";
import { callerOf, requireCaller } from "./requests.ts";
import type { Streams } from "./streams.ts";

// The "distinct connections" mode of the graphql-sse protocol. That library's own handler queues without bound for a
// client that does not read, so the few lines of the protocol are written here, with back-pressure.

type Results = AsyncGenerator<ExecutionResult, undefined> | ExecutionResult[];

const PING_MS = 12_000;
const STALL_MS = 60_000;
const COMPLETE = "event: complete\ndata:\n\n";

const frames = new WeakMap<ExecutionResult, string>();

/** POST /graphql/stream. */
export function serveSse(app: FastifyInstance, gate: Gate, streams: Streams): void {
  const open = new Set<ServerResponse>();
  // Cut rather than completed, which tells a client to resume elsewhere.
  app.addHook("preClose", async () => {
    for (const response of open) response.destroy();
  });

  async function start(request: FastifyRequest): Promise<Results> {
    try {
      const operation = gate.admit(callerOf(request), request.body);
      return operation.isSubscription ? await streams.subscribe(operation) : [await streams.execute(operation)];
    } catch (failure) {
      // The protocol puts errors in the stream, since clients retry on a bad status: right only where a retry can help.
      const errors = presentFailure(failure, gate.backend.log);
      if ([429, 503].includes(statusOf(errors))) throw failure;
      return [{ errors }];
    }
  }

  app.post("/graphql/stream", { onRequest: requireCaller(gate) }, async (request, reply) => {
    const results = await start(request);
    const response = openStream(reply);
    const endResults = (): void => void (Array.isArray(results) || results.return(undefined));
    const pinging = setInterval(() => response.writableNeedDrain || write(response, ":\n\n"), PING_MS);
    const stopWatching = gate.revocations.watch(callerOf(request), (error) => {
      finish(response, frameOf({ errors: presentFailure(error, gate.backend.log) }));
      endResults();
    });
    open.add(response);
    response.once("close", endResults);
    // The client may have left while the subscription was starting.
    if (request.socket.destroyed) endResults();
    try {
      for await (const result of results) if (!write(response, frameOf(result))) await drained(response);
      finish(response, "");
    } finally {
      clearInterval(pinging);
      stopWatching();
      open.delete(response);
    }
  });
}

function openStream(reply: FastifyReply): ServerResponse {
  reply.hijack().raw.writeHead(200, {
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-accel-buffering": "no",
  });
  reply.raw.write(":\n\n");
  return reply.raw;
}

function frameOf(result: ExecutionResult): string {
  const frame = frames.get(result) ?? `event: next\ndata: ${JSON.stringify(result)}\n\n`;
  frames.set(result, frame);
  return frame;
}

function isOver(response: ServerResponse): boolean {
  return response.writableEnded || response.destroyed;
}

/** False if the client must catch up before more is written. */
function write(response: ServerResponse, text: string): boolean {
  return isOver(response) || response.write(text);
}

function finish(response: ServerResponse, last: string): void {
  if (!isOver(response)) response.end(last + COMPLETE);
}

/** A client that reads nothing cannot be sent a cursor. It resumes from the last event that it did read. */
function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    const stalled = setTimeout(() => response.destroy(), STALL_MS);
    const done = (): void => {
      clearTimeout(stalled);
      response.off("drain", done).off("close", done);
      resolve();
    };
    response.on("drain", done).on("close", done);
  });
}
