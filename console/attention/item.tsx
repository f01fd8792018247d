import type { ReactNode } from "react";
import { Link } from "wouter";
import { toneOf } from "../../src/display/tones.ts";
import { request } from "../api/client.ts";
import {
  AttentionAcknowledge,
  type AttentionEntryFragment,
  AttentionReopen,
  AttentionSnooze,
} from "../api/generated/operations.ts";
import { type Action, ActionButton, Field, ReasonField, type Submission } from "../ui/action.tsx";
import { Notice } from "../ui/layout.tsx";
import { pathTo } from "../ui/links.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count, words } from "../ui/words.ts";

type Item = AttentionEntryFragment;

const SNOOZE_HOURS = [1, 4, 8, 24, 72, 168];

const titleOf = ({ cause }: Item): string => words(cause.replace(/(?<=.)[A-Z]/g, "_$&"));

function inputOf(
  { id }: Item,
  { text, idempotencyKey }: Submission,
): { id: string; reason: string; idempotencyKey: string } {
  return { id, reason: text("reason"), idempotencyKey };
}

function formFor(item: Item, effect: string, more?: ReactNode): ReactNode {
  return (
    <>
      <p className="lead">{item.message}</p>
      <p className="muted">{effect}</p>
      {more}
      <ReasonField />
    </>
  );
}

function acknowledge(item: Item): Action {
  return {
    title: "Acknowledge this item?",
    verb: "Acknowledge",
    done: "The item is acknowledged.",
    body: formFor(item, "Others see that you are dealing with it. It stays listed, and its alert goes on firing."),
    run: async (form) => (await request(AttentionAcknowledge, { input: inputOf(item, form) })).attentionAcknowledge,
  };
}

function snooze(item: Item): Action {
  const time = (
    <Field label="For">
      <select name="hours">
        {SNOOZE_HOURS.map((hours) => (
          <option key={hours} value={hours}>
            {hours < 24 ? count(hours, "hour") : count(hours / 24, "day")}
          </option>
        ))}
      </select>
    </Field>
  );
  return {
    title: "Snooze this item?",
    verb: "Snooze",
    done: "The item is snoozed.",
    body: formFor(item, "It leaves everyone's list, unless it grows more urgent. Its alert goes on firing.", time),
    async run(form) {
      const input = { ...inputOf(item, form), durationSeconds: Number(form.text("hours")) * 3600 };
      return (await request(AttentionSnooze, { input })).attentionSnooze;
    },
  };
}

function reopen(item: Item): Action {
  return {
    title: "Reopen this item?",
    verb: "Reopen",
    done: "The item is open again.",
    body: formFor(item, "It is listed as one that nobody is dealing with."),
    run: async (form) => (await request(AttentionReopen, { input: inputOf(item, form) })).attentionReopen,
  };
}

function pathOf({ incident, machine, cluster }: Item): string | null {
  if (incident) return pathTo("incidents", incident.id);
  if (machine) return pathTo("machines", machine.id);
  return cluster && pathTo("clusters", cluster.id);
}

export function AttentionItem({ item }: { item: Item }): ReactNode {
  const { severity, cluster, incident, acknowledgement, snooze: snoozed } = item;
  const path = pathOf(item);
  const actions = item.canHandle && (
    <>
      {!acknowledgement && <ActionButton action={acknowledge(item)}>Acknowledge</ActionButton>}
      {!snoozed && <ActionButton action={snooze(item)}>Snooze</ActionButton>}
      {(acknowledgement ?? snoozed) && <ActionButton action={reopen(item)}>Reopen</ActionButton>}
    </>
  );
  return (
    <Notice tone={(acknowledgement ?? snoozed) ? "plain" : toneOf(severity)} actions={actions}>
      <div>
        <strong>
          {words(severity)}: {titleOf(item)}
          {cluster && !incident && ` in ${cluster.name}`}
        </strong>{" "}
        · raised <Ago at={item.sinceAt} />{" "}
        {path && (
          <>
            · <Link href={path}>Details</Link>
          </>
        )}{" "}
        · {/* This console's own service has the runbook, and is sure to be within the reader's reach. */}
        <a href={item.runbookUrl.slice(item.runbookUrl.lastIndexOf("/docs/"))} target="_blank" rel="noreferrer">
          Runbook
        </a>
      </div>
      <div>{item.message}</div>
      <div>
        <code>{item.command}</code>
      </div>
      {acknowledgement && (
        <div className="muted">
          {acknowledgement.actor} acknowledged it <Ago at={acknowledgement.at} />
          {acknowledgement.reason && `: “${acknowledgement.reason}”`}
        </div>
      )}
      {snoozed && (
        <div className="muted">
          {snoozed.actor} snoozed it, and it is back <Due at={snoozed.untilAt} />
          {snoozed.reason && `: “${snoozed.reason}”`}
        </div>
      )}
    </Notice>
  );
}
