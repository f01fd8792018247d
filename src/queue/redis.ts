import { Redis, type RedisOptions } from "ioredis";

/** A connection that keeps trying for ever. Its errors are reported once, by the broker, not by each connection. */
export function openRedis(
  url: string,
  options: Pick<RedisOptions, "enableOfflineQueue" | "commandTimeout" | "socketTimeout">,
): Redis {
  const redis = new Redis(url, {
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: (attempt: number): number => Math.min(attempt * 100, 1000),
  });
  redis.on("error", () => {});
  return redis;
}
