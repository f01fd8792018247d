import type { Dispatcher } from "undici";
import { ForbiddenAddressError } from "../../kube/address.ts";
import { requestOnce } from "../../kube/request-once.ts";

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

export type PostOutcome =
  | { kind: "accepted" }
  /** Sending it again, unchanged, cannot help. */
  | { kind: "rejected"; problem: string }
  | { kind: "unavailable"; problem: string; retryAfterMs: number };

const POST_TIMEOUT_MS = 10_000;

/** Slack names its errors in one word. Any other body is left out, as it might repeat a secret of ours. */
async function errorWord(response: Dispatcher.ResponseData): Promise<string> {
  try {
    for await (const chunk of response.body) return /^[a-z_]{1,60}$/.test(String(chunk)) ? ` (${String(chunk)})` : "";
  } catch {
    // The status says enough.
  }
  return "";
}

async function outcomeOf(response: Dispatcher.ResponseData): Promise<PostOutcome> {
  const status = response.statusCode;
  if (status >= 200 && status < 300) return { kind: "accepted" };
  if (status < 400) return { kind: "rejected", problem: `It answered ${status}, and redirects are not followed.` };
  const problem = `It answered ${status}${await errorWord(response)}.`;
  if (status < 500 && status !== 408 && status !== 429) return { kind: "rejected", problem };
  const retryAfter = String(response.headers["retry-after"]);
  return { kind: "unavailable", problem, retryAfterMs: /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : 0 };
}

/** Throws only when `stopping` is aborted. */
export async function post({ url, headers, body }: Post, stopping?: AbortSignal): Promise<PostOutcome> {
  stopping?.throwIfAborted();
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const timer = setTimeout(end, POST_TIMEOUT_MS);
  stopping?.addEventListener("abort", end);
  try {
    return await requestOnce(url, { method: "POST", headers, body, signal: ending.signal }, outcomeOf);
  } catch (error) {
    stopping?.throwIfAborted();
    if (error instanceof ForbiddenAddressError) return { kind: "rejected", problem: `${error.message}.` };
    const { message, code } = error as NodeJS.ErrnoException;
    const problem = ending.signal.aborted
      ? `It did not answer within ${POST_TIMEOUT_MS / 1000} s.`
      : `It cannot be reached: ${(message || code || "no reason given").trim()}.`;
    return { kind: "unavailable", problem, retryAfterMs: 0 };
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener("abort", end);
  }
}
