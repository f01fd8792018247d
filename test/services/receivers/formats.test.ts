import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { backoffMs } from "../../../src/services/receivers/deliver.ts";
import { alertmanager } from "../../../src/services/receivers/formats/alertmanager.ts";
import type { Message } from "../../../src/services/receivers/formats/message.ts";
import { slack } from "../../../src/services/receivers/formats/slack.ts";
import { route } from "../../../src/services/receivers/route.ts";
import { targetProblems } from "../../../src/services/receivers/target.ts";
import { fleetEvent } from "../../../src/store/event-log.ts";
import type { LoggedEvent } from "../../../src/store/event-reads.ts";

const targetAt = (url: string) => ({ url, authorization: null, signingSecret: null });
const sending = (url = "https://chat.example.com/hook") => ({ target: targetAt(url), publicUrl: null, now: 0 });

function logged(event: Partial<LoggedEvent>): LoggedEvent {
  return {
    ...fleetEvent({ type: "MACHINE_HELD", message: "", occurredAt: 0 }),
    id: 1,
    isAlert: true,
    cluster: null,
    ...event,
  };
}

function saying(text: string): Message {
  const cluster = { name: text, namespace: text, labels: {} };
  return { id: "id", raisedBy: null, event: logged({ message: text, cluster, machine: { uid: "u", name: text } }) };
}

describe("a receiver's address, judged with no connection", () => {
  it.each([
    "http://169.254.169.254/latest",
    "http://2852039166/",
    "http://0xa9.0xfe.0xa9.0xfe/",
    "http://[::ffff:169.254.169.254]/",
    "https://[fe80::1]/",
    "http://Metadata.Google.Internal./",
  ])("may not be %s", (url) => {
    expect(targetProblems(targetAt(url))).toMatchObject([
      { field: "url", message: expect.stringContaining("refused") },
    ]);
  });

  it.each(["https://hooks.example.com/a?b=c", "http://user:p%25@10.0.0.7:9093", "http://[::1]:9093"])(
    "may be %s",
    (url) => {
      expect(targetProblems(targetAt(url))).toEqual([]);
    },
  );
});

describe("Slack messages", () => {
  it("keep a cluster's text as text, within Slack's limits", () => {
    const pieces = fc.constantFrom(
      "<!channel>",
      "<https://example.com|x>",
      "&",
      "*b*",
      "\u001b",
      "\u202e",
      "😀",
      "&".repeat(700),
    );
    fc.assert(
      fc.property(fc.string({ unit: pieces, minLength: 1 }), (text) => {
        const body = JSON.parse(slack.render([saying(text)], sending()).body);
        expect(body.text).toBe("Fleetmedic: [INFO] machine held");
        for (const part of [body.blocks[0].text, ...body.blocks[1].elements]) {
          expect(part.type).toBe("plain_text");
          expect(part.text.replace("\n", "")).not.toMatch(/[<>\p{Cc}\p{Surrogate}\u202e]|&(?!amp;|lt;|gt;)/u);
          expect(Array.from(part.text).length).toBeLessThanOrEqual(3000);
        }
      }),
      { seed: 1 },
    );
  });

  it("name the alert that a resolution ends", () => {
    const event = logged({ type: "OUTAGE_ENDED", alert: { key: "k", status: "RESOLVED" } });
    const { body } = slack.render(
      [{ id: "id", event, raisedBy: logged({ type: "OUTAGE_STARTED" }) }, saying("x")],
      sending(),
    );
    expect(JSON.parse(body).text).toBe("Fleetmedic: [RESOLVED] outage started, and 1 more");
  });
});

it.each(["http://am.example.com/under", "http://am.example.com/under/", "http://am.example.com/under/api/v2/alerts"])(
  "finds Alertmanager's API from %s",
  (url) => expect(alertmanager.render([saying("x")], sending(url)).url.pathname).toBe("/under/api/v2/alerts"),
);

it("backs off longer each time, up to five minutes, or up to an hour when asked", () => {
  expect([0, 1, 2, 9, 5000].map((failures) => backoffMs(failures, 0, 1))).toEqual([1000, 2000, 4000, 300_000, 300_000]);
  expect([backoffMs(0, 30_000), backoffMs(0, 10 ** 12)]).toEqual([30_000, 3_600_000]);
});

it("leaves no alert open at a receiver once it is resolved, whatever the filter", () => {
  const event = fc
    .record({
      severity: fc.constantFrom("INFO", "WARNING", "CRITICAL"),
      alert: fc.record({ key: fc.constantFrom("a", "b", "c"), status: fc.constantFrom("FIRING", "RESOLVED") }),
    })
    .map(logged);
  fc.assert(
    fc.property(fc.array(event, { maxLength: 30 }), (events) => {
      const told = route(
        { filter: { types: null, severities: ["CRITICAL"], clusterSelector: null } },
        events,
        new Map(),
      );
      for (const key of ["a", "b", "c"]) {
        const lastTold = told.findLast(({ event }) => event.alert?.key === key)?.event.alert?.status;
        const last = events.findLast(({ alert }) => alert?.key === key)?.alert?.status;
        expect(last === "RESOLVED" && lastTold === "FIRING").toBe(false);
      }
    }),
    { seed: 1 },
  );
});

describe("the link in an alert", () => {
  const cluster = { name: "one", namespace: "default", labels: {} };
  it.each([
    [{ cluster, machine: { uid: "u", name: "m|<0>" } }, "?q=m%7C%3C0%3E"],
    [{ cluster }, "?selector=fleetmedic%2Fcluster%3Done"],
    [{}, ""],
  ])("about %j ends in %j", (about, search) => {
    const messages: [Message] = [{ id: "id", raisedBy: null, event: logged(about) }];
    const linked = { ...sending(), publicUrl: "https://medic.example.com" };
    const link = `https://medic.example.com/${search}`;
    expect(JSON.parse(alertmanager.render(messages, linked).body)[0].generatorURL).toBe(link);
    expect(slack.render(messages, linked).body).toContain(`<${link}|`);
  });
});
