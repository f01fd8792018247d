import type { FastifyInstance } from "fastify";
import type { Backend } from "../../src/services/context.ts";
import { buildSchema } from "../schema.ts";
import { Gate } from "./gate.ts";
import { serveHttp } from "./http.ts";
import { serveSignals } from "./signals.ts";
import { serveSse } from "./sse.ts";
import { Streams } from "./streams.ts";
import { serveWebSocket } from "./websocket.ts";

export async function serveApi(app: FastifyInstance, backend: Backend): Promise<void> {
  const gate = new Gate(backend, buildSchema());
  app.addHook("onClose", () => gate.stop());
  const streams = new Streams(gate);
  await serveWebSocket(app, gate, streams);
  await serveHttp(app, gate);
  serveSse(app, gate, streams);
  serveSignals(app, gate);
}
