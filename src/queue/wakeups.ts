import { randomUUID } from "node:crypto";
import type { RedisConnection } from "./redis.ts";

const TOPICS = ["events", "workers", "access", "rollouts"] as const;
export type WakeupTopic = (typeof TOPICS)[number];

/** Says only that Postgres has news. A wake-up can be lost, so every listener also polls. */
export interface Wakeups {
  send(topic: WakeupTopic): void;
  /** Returns the function that stops listening. */
  on(topic: WakeupTopic, listener: () => void): () => void;
}

export function createWakeups(publisher: RedisConnection, subscriber: RedisConnection, channel: string): Wakeups {
  const self = randomUUID();
  const listeners = new Map<string, Set<() => void>>(TOPICS.map((topic) => [topic, new Set()]));
  const deliver = (topic: string): void => listeners.get(topic)?.forEach((listener) => listener());

  subscriber.on("message", (_channel: string, message: string) => {
    const [sender, topic = ""] = message.split(" ");
    if (sender !== self) deliver(topic);
  });
  subscriber.on("ready", () => {
    // Whatever was sent while we were away is lost, so everyone looks.
    subscriber.subscribe(channel).then(
      () => TOPICS.forEach(deliver),
      () => {},
    );
  });

  return {
    send(topic: WakeupTopic): void {
      deliver(topic);
      publisher.publish(channel, `${self} ${topic}`).catch(() => {});
    },
    on(topic: WakeupTopic, listener: () => void): () => void {
      listeners.get(topic)?.add(listener);
      return (): void => void listeners.get(topic)?.delete(listener);
    },
  };
}
