import websocket, { type WebSocket } from "@fastify/websocket";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { ExecutionArgs, ExecutionResult, GraphQLError } from "graphql";
import { CloseCode, handleProtocols, makeServer, type Server } from "graphql-ws";
import { RequestError } from "../../src/services/errors.ts";
import { presentFailure, statusOf } from "./errors.ts";
import type { Gate, Operation } from "./gate.ts";
import { credentialsOf, sendFailure } from "./requests.ts";
import type { Credentials } from "./failed-sign-ins.ts";
import type { Streams } from "./streams.ts";

interface Link extends Credentials {
  socket: WebSocket;
}

type ExecutionOutcome = ExecutionResult | AsyncGenerator<ExecutionResult, undefined>;

const PING_MS = 30_000;
const INIT_WAIT_MS = 10_000;
const CLOSE_WAIT_MS = 1000;
const GOING_AWAY = 1001;
const TRY_AGAIN_LATER = 1013;

/** WebSocket /graphql, in the graphql-ws protocol. */
export async function serveWebSocket(app: FastifyInstance, gate: Gate, streams: Streams): Promise<void> {
  const { log, settings } = gate.backend;
  await app.register(websocket, {
    options: { maxPayload: settings.limits.bodyBytes, handleProtocols },
    // `ws` has begun to close the socket, with the code that names the fault.
    errorHandler: (error, socket) => {
      log.debug({ err: error }, "a WebSocket failed");
      close(socket, CloseCode.InternalServerError, "The connection failed.");
    },
    preClose: async () => {
      for (const socket of app.websocketServer.clients) close(socket, GOING_AWAY, "The service is stopping.");
    },
  });
  const server = createServer(gate, streams);
  app.route({
    method: "GET",
    url: "/graphql",
    async onRequest(request) {
      if (!isBrowserUpgrade(request)) await gate.authenticate(credentialsOf(request));
    },
    handler: (_request, reply) =>
      sendFailure(
        reply.header("allow", "POST"),
        new RequestError("BAD_USER_INPUT", "Send operations with POST."),
        log,
        405,
      ),
    wsHandler: (socket, request) => attach(server, { socket, ...credentialsOf(request) }, gate),
  });
}

/** A browser cannot set a header on a WebSocket, so its token comes in the first message. No cookie ever counts. */
function isBrowserUpgrade({ ws, headers }: FastifyRequest): boolean {
  return ws && headers.authorization === undefined && headers.origin !== undefined;
}

function createServer(gate: Gate, streams: Streams): Server<Link> {
  const { log } = gate.backend;
  const starts = new WeakMap<ExecutionArgs, () => Promise<ExecutionOutcome>>();
  const run = (args: ExecutionArgs): Promise<ExecutionOutcome> | ExecutionOutcome => starts.get(args)?.() ?? {};
  const start = (operation: Operation): Promise<ExecutionOutcome> =>
    (operation.isSubscription ? streams.subscribe(operation) : streams.execute(operation)).catch(
      (failure: unknown) => ({
        errors: presentFailure(failure, log),
      }),
    );

  return makeServer<Record<string, unknown>, Link>({
    connectionInitWaitTimeout: INIT_WAIT_MS,
    async onConnect({ extra: link, connectionParams }) {
      link.authorization ??= connectionParams?.authorization ?? connectionParams?.Authorization;
      try {
        await admitSocket(gate, link);
        return true;
      } catch (failure) {
        const errors = presentFailure(failure, log);
        const code = [401, 403].includes(statusOf(errors)) ? CloseCode.Forbidden : TRY_AGAIN_LATER;
        close(link.socket, code, errors[0]?.message ?? "");
        return false;
      }
    },
    async onSubscribe({ extra: link }, _id, payload): Promise<ExecutionArgs | GraphQLError[]> {
      try {
        const caller = await gate.authenticate(link);
        gate.quotas.spendRequest(caller);
        gate.quotas.chargeBytes(caller, lengthOf(payload));
        const operation = gate.admit(caller, payload);
        starts.set(operation, () => start(operation));
        return operation;
      } catch (failure) {
        return presentFailure(failure, log);
      }
    },
    execute: run,
    subscribe: run,
  });
}

async function admitSocket(gate: Gate, { socket, ...credentials }: Link): Promise<void> {
  const caller = await gate.authenticate(credentials);
  if (socket.readyState !== socket.OPEN) return;
  socket.once("close", gate.quotas.hold(caller, "sockets"));
  socket.once(
    "close",
    gate.revocations.watch(caller, ({ message }) => close(socket, CloseCode.Forbidden, message)),
  );
}

function attach(server: Server<Link>, link: Link, { backend: { log } }: Gate): void {
  const { socket } = link;
  const fail = (error: unknown): void => {
    log.warn({ err: error }, "a WebSocket message could not be handled");
    close(socket, CloseCode.InternalServerError, "The service failed.");
  };
  const closed = server.opened(
    {
      protocol: socket.protocol,
      // Resolves once the message has left, which is what holds a subscription to its client's pace.
      send: (data) => new Promise((resolve) => socket.send(data, () => resolve())),
      close: (code, reason) => close(socket, code ?? GOING_AWAY, reason ?? ""),
      onMessage: (handle) => void socket.on("message", (data: Buffer) => void handle(data.toString()).catch(fail)),
    },
    link,
  );
  let answered = true;
  const pinging = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_MS);
  socket.on("pong", () => (answered = true));
  socket.once("close", (code, reason) => {
    clearInterval(pinging);
    closed(code, reason.toString()).catch(fail);
  });
}

/** A peer that does not answer the close is cut off. A reason may have at most 123 bytes. */
function close(socket: WebSocket, code: number, reason: string): void {
  socket.close(code, reason.replace(/[^ -~]/g, "?").slice(0, 123));
  setTimeout(() => socket.terminate(), CLOSE_WAIT_MS).unref();
}

/** The length of all the text in a value. It keeps its own stack, since the depth has not been checked yet. */
function lengthOf(payload: unknown): number {
  let length = 0;
  for (const pending = [payload]; pending.length > 0; ) {
    const value = pending.pop();
    length += typeof value === "string" ? value.length : 1;
    if (typeof value === "object" && value !== null) for (const part of Object.values(value)) pending.push(part);
  }
  return length;
}
