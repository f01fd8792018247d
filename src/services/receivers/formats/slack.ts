import { consoleLink, type Format, isoTime, type Message, readable } from "./message.ts";

/** Made of our own words alone. */
function headline({ event, raisedBy }: Message): string {
  const resolved = event.alert?.status === "RESOLVED";
  const subject = (resolved ? (raisedBy ?? event) : event).type.toLowerCase().replaceAll("_", " ");
  return `[${resolved ? "RESOLVED" : event.severity}] ${subject}`;
}

/** Slack parses no markup, link or mention in plain_text, but it does decode these three entities. */
function plainText(text: string): object {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { type: "plain_text", text: escaped, emoji: false };
}

// A block's text may have 3,000 characters, and escaping can make ours five times as long.
function blocksOf(message: Message): object[] {
  const { cluster, machine, occurredAt } = message.event;
  const facts = [
    ...(cluster ? [`Cluster ${readable(`${cluster.namespace}/${cluster.name}`.replace(/^\//, ""), 320)}`] : []),
    ...(machine ? [`Machine ${readable(machine.name, 260)}`] : []),
    isoTime(occurredAt),
  ];
  return [
    { type: "section", text: plainText(`${headline(message)}\n${readable(message.event.message, 580)}`) },
    { type: "context", elements: facts.map(plainText) },
  ];
}

/** For an incoming webhook, which takes about one request a second, so a backlog goes out in groups. */
export const slack: Format = {
  batchSize: 10,
  signed: false,
  refreshMs: null,
  render(messages, { target, publicUrl }) {
    const more = messages.length > 1 ? `, and ${messages.length - 1} more` : "";
    const subject = messages.length === 1 ? messages[0].event : undefined;
    const link = publicUrl
      ? [
          {
            type: "context",
            elements: [{ type: "mrkdwn", text: `<${consoleLink(publicUrl, subject)}|Open Fleetmedic>` }],
          },
        ]
      : [];
    const body = {
      text: `Fleetmedic: ${headline(messages[0])}${more}`,
      blocks: [...messages.flatMap(blocksOf), ...link],
      unfurl_links: false,
    };
    return { url: new URL(target.url), headers: {}, body: JSON.stringify(body) };
  },
};
