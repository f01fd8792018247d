import type { Dispatcher } from "undici";
import { createDispatcher, routeTo, type TlsOptions } from "./dispatcher.ts";

export interface SingleRequest {
  method: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  tls?: TlsOptions;
  signal: AbortSignal;
}

const MAX_JSON_BYTES = 2 ** 20;

/**
 * One request on a connection of its own, so that its address is one that the guard has just seen. It goes through the
 * environment's proxy, and follows no redirect. The connection closes when `read` is done.
 */
export async function requestOnce<Result>(
  url: URL,
  { method, headers, body, tls = {}, signal }: SingleRequest,
  read: (response: Dispatcher.ResponseData) => Promise<Result>,
): Promise<Result> {
  const dispatcher = createDispatcher(await routeTo(url), tls);
  // A signal alone would not end a request that is still connecting.
  const end = (): void => void dispatcher.destroy().catch(() => undefined);
  signal.addEventListener("abort", end);
  try {
    signal.throwIfAborted();
    const authorization = basicAuthorization(decodeURIComponent(url.username), decodeURIComponent(url.password));
    const request = { origin: url.origin, path: url.pathname + url.search, method, body };
    const response = await dispatcher.request({ ...request, headers: { authorization, ...headers } });
    response.body.on("error", () => undefined);
    return await read(response);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener("abort", end);
    end();
  }
}

/** The body of a failed response is never quoted: it may repeat a secret. */
export function requestJson(url: URL, request: SingleRequest): Promise<unknown> {
  const title = url.origin + url.pathname;
  return requestOnce(url, request, async ({ statusCode, body }): Promise<unknown> => {
    if (statusCode >= 300) throw new Error(`${title} answered ${statusCode}.`);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_JSON_BYTES) throw new Error(`${title} answered with more than 1 MiB.`);
      chunks.push(chunk);
    }
    try {
      return JSON.parse(Buffer.concat(chunks).toString());
    } catch {
      throw new Error(`${title} did not answer with JSON.`);
    }
  });
}

export function basicAuthorization(user = "", password = ""): string | undefined {
  return user || password ? `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` : undefined;
}
