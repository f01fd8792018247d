import { readable } from "../../../core/words.ts";
import { consoleLink, contentOf, type Format, isoTime, type Message } from "./message.ts";

/** Made of our own words alone. */
function headline({ event, raisedBy }: Message): string {
  const resolved = event.alert?.status === "RESOLVED";
  const { facts, type } = resolved ? (raisedBy ?? event) : event;
  const subject = facts?.name ?? type.toLowerCase().replaceAll("_", " ");
  return `[${resolved ? "RESOLVED" : event.severity}] ${subject}`;
}

/** Slack parses no markup, link or mention in plain_text, but it does decode these three entities. */
function plainText(text: string): object {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { type: "plain_text", text: escaped, emoji: false };
}

const FACTS = { management_cluster: "Management cluster", zone: "Zone", pool: "Pool", node: "Node", hold_code: "Hold" };

const linkTo = (url: string, text: string): object => ({ type: "mrkdwn", text: `<${url}|${text}>` });

// A block's text may have 3,000 characters, and escaping can make ours five times as long. A context takes ten
// elements, and a message 50 blocks.
function blocksOf(message: Message, serviceUrl: string): object[] {
  const { cluster, machine, occurredAt } = message.event;
  const { labels, runbookUrl, command, nextCommand } = contentOf(message, serviceUrl);
  const clusterLabels = Object.entries(labels).flatMap(([name, value]) =>
    name.startsWith("label_") ? `${name.slice("label_".length)}=${value}` : [],
  );
  const facts = [
    ...(cluster ? [`Cluster ${readable(`${cluster.namespace}/${cluster.name}`.replace(/^\//, ""), 320)}`] : []),
    ...(machine ? [`Machine ${readable(machine.name, 260)}`] : []),
    ...Object.entries(FACTS).flatMap(([name, title]) => (labels[name] ? `${title} ${labels[name]}` : [])),
    ...(clusterLabels.length > 0 ? [readable(clusterLabels.join(", "), 580)] : []),
    isoTime(occurredAt),
  ];
  const commands = [command && `Run: ${command}`, nextCommand && `When ready: ${nextCommand}`];
  return [
    { type: "section", text: plainText(`${headline(message)}\n${readable(message.event.message, 560)}`) },
    { type: "context", elements: [...facts.map(plainText), ...(runbookUrl ? [linkTo(runbookUrl, "Runbook")] : [])] },
    ...commands.flatMap((line) => (line ? { type: "section", text: plainText(line) } : [])),
  ];
}

/** For an incoming webhook, which takes about one request a second, so a backlog goes out in groups. */
export const slack: Format = {
  batchSize: 10,
  signed: false,
  refreshMs: null,
  render(messages, { target, publicUrl, serviceUrl }) {
    const more = messages.length > 1 ? `, and ${messages.length - 1} more` : "";
    const subject = messages.length === 1 ? messages[0].event : undefined;
    const link = publicUrl
      ? [
          {
            type: "context",
            elements: [linkTo(consoleLink(publicUrl, subject), "Open Fleetmedic")],
          },
        ]
      : [];
    const body = {
      text: `Fleetmedic: ${headline(messages[0])}${more}`,
      blocks: [...messages.flatMap((message) => blocksOf(message, serviceUrl)), ...link],
      unfurl_links: false,
    };
    return { url: new URL(target.url), headers: {}, body: JSON.stringify(body) };
  },
};
