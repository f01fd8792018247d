import { createSourceEventStream, type ExecutionResult, execute } from "graphql";
import { presentError, presentFailure, Rejection } from "./errors.ts";
import type { Gate, Operation } from "./gate.ts";

/** Short, since a result may hold a cluster or a Machine as it was when the result was made. */
const SHARING_MS = 1000;

/** Runs operations for WebSocket and SSE. */
export class Streams {
  private shared = new Map<string, WeakMap<object, Promise<ExecutionResult>>>();
  private sharedSince = 0;

  constructor(private readonly gate: Gate) {}

  async execute(operation: Operation, rootValue?: unknown): Promise<ExecutionResult> {
    const result = await execute({ ...operation, rootValue });
    const errors = result.errors?.map((error) => presentError(error, this.gate.backend.log));
    return errors ? { ...result, errors } : result;
  }

  /** Throws if the subscription cannot start. A later failure is its last result, with errors and no data. */
  async subscribe(operation: Operation): Promise<AsyncGenerator<ExecutionResult, undefined>> {
    const { caller, log } = operation.contextValue;
    const release = this.gate.quotas.hold(caller, "subscriptions");
    const source = await openSource(operation).catch((error: unknown) => {
      release();
      throw error;
    });
    const identity = JSON.stringify([
      operation.query,
      operation.operationName,
      operation.variableValues,
      caller.grants,
    ]);
    let ended = false;
    const end = async (): Promise<IteratorReturnResult<undefined>> => {
      ended = true;
      release();
      await source.return?.();
      return { done: true, value: undefined };
    };
    // Not a generator function, which could not be ended while it waits.
    const results = {
      next: async (): Promise<IteratorResult<ExecutionResult, undefined>> => {
        try {
          const step = ended ? null : await source.next();
          if (!step || step.done) return await end();
          return { done: false, value: await this.resultFor(operation, identity, step.value) };
        } catch (error) {
          await end();
          return { done: false, value: { errors: presentFailure(error, log) } };
        }
      },
      return: end,
      throw: end,
      [Symbol.asyncIterator]: (): AsyncGenerator<ExecutionResult, undefined> => results,
      [Symbol.asyncDispose]: async (): Promise<void> => {
        await end();
      },
      [Symbol.toStringTag]: "AsyncGenerator",
    };
    return results;
  }

  /** Subscribers who ask the same with the same grants get the same, so an event is resolved once for them all. */
  private resultFor(operation: Operation, identity: string, event: unknown): Promise<ExecutionResult> {
    if (typeof event !== "object" || event === null) return this.execute(operation, event);
    const now = performance.now();
    if (now - this.sharedSince > SHARING_MS) {
      this.shared = new Map();
      this.sharedSince = now;
    }
    const results = this.shared.get(identity) ?? new WeakMap<object, Promise<ExecutionResult>>();
    this.shared.set(identity, results);
    const result = results.get(event) ?? this.execute(operation, event);
    results.set(event, result);
    return result;
  }
}

async function openSource(operation: Operation): Promise<AsyncIterator<unknown>> {
  const source = await createSourceEventStream(operation);
  if (Symbol.asyncIterator in source) return source[Symbol.asyncIterator]();
  throw new Rejection(source.errors ?? []);
}
