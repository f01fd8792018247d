import type { FastifyInstance } from "fastify";
import { listed } from "../../src/core/words.ts";
import { requireSignalScope } from "../../src/services/caller.ts";
import { RequestError } from "../../src/services/errors.ts";
import { receiveAlerts } from "../../src/services/signals/receive.ts";
import type { Gate } from "./gate.ts";
import { callerOf, requireCaller } from "./requests.ts";

const PROBLEMS_SHOWN = 5;

/** POST /signals/alertmanager. */
export function serveSignals(app: FastifyInstance, gate: Gate): void {
  app.route({
    method: "POST",
    url: "/signals/alertmanager",
    onRequest: requireCaller(gate, requireSignalScope),
    // Alertmanager tries again at once after a 5xx, but only minutes later after a 429, and an alert's end must not wait.
    onSend: async (_request, reply) => void (reply.statusCode === 429 && reply.code(503)),
    async handler(request) {
      const context = { ...gate.backend, caller: callerOf(request) };
      const { problems, ...counts } = await receiveAlerts(context, request.query, request.body);
      if (problems.length === 0) return counts;
      // Alertmanager logs the body of a failure only.
      const message = `${counts.recorded} alerts were recorded, and ${problems.length} refused. ${listed(problems, PROBLEMS_SHOWN)}`;
      throw new RequestError("BAD_USER_INPUT", message, counts);
    },
  });
}
