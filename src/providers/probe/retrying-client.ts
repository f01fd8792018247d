import { KubeClient, type RequestOptions } from "../../kube/client.ts";
import type { KubeErrorKind } from "../../kube/errors.ts";
import type { BodyHandler } from "../../kube/transport.ts";
import { retryUntil } from "../retry.ts";

const RETRY_WINDOW_MS = 20_000;
const BUSY: KubeErrorKind[] = ["throttled", "server"];

/** A registration must not fail on a moment's load. A probe changes nothing, so each of its requests can be repeated. */
export class RetryingClient extends KubeClient {
  readonly #endsAt = performance.now() + RETRY_WINDOW_MS;

  override get(path: string, options?: RequestOptions): Promise<unknown> {
    return retryUntil(this.#endsAt, BUSY, () => super.get(path, options));
  }

  override create(path: string, body: object, options?: RequestOptions): Promise<unknown> {
    return retryUntil(this.#endsAt, BUSY, () => super.create(path, body, options));
  }

  override stream(path: string, receiver: BodyHandler, options?: RequestOptions): Promise<void> {
    return retryUntil(this.#endsAt, BUSY, () => super.stream(path, receiver, options));
  }
}
