import { KubeClient, type RequestOptions } from "../../kube/client.ts";
import type { Receiver } from "../../kube/transport.ts";
import { Patience } from "../patience.ts";

const ALLOWANCE_MS = 20_000;

/** A registration must not fail on a moment's load. A probe changes nothing, so each of its requests can be repeated. */
export class PatientClient extends KubeClient {
  readonly #patience = new Patience(ALLOWANCE_MS, "throttled", "server");

  override get(path: string, options?: RequestOptions): Promise<unknown> {
    return this.#patience.try(() => super.get(path, options));
  }

  override create(path: string, body: object, options?: RequestOptions): Promise<unknown> {
    return this.#patience.try(() => super.create(path, body, options));
  }

  override stream(path: string, receiver: Receiver, options?: RequestOptions): Promise<void> {
    return this.#patience.try(() => super.stream(path, receiver, options));
  }
}
