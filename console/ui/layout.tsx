import { type ReactNode, use, useId } from "react";
import { Link } from "wouter";
import type { Tone } from "../../src/display/tones.ts";
import { Sign } from "./badge.tsx";
import { Outdated } from "./outdated.ts";
import { number } from "./words.ts";

interface SectionProps {
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, note, actions, badge, children }: SectionProps & { badge?: ReactNode }): ReactNode {
  return (
    <>
      <title>{`${title} · Fleetmedic`}</title>
      <div className="heading">
        <div>
          <div className="row">
            <h1>{title}</h1>
            {badge}
          </div>
          {note && <p className="muted">{note}</p>}
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </>
  );
}

export function Card({ title, note, actions, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <div className="heading">
        <div>
          <h2 id={id}>{title}</h2>
          {note && <p className="muted">{note}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Notice({
  tone,
  actions,
  children,
}: {
  tone: Tone;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`notice ${tone}`}>
      <Sign tone={tone} />
      <div>{children}</div>
      {actions}
    </div>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="empty loading" role="status">
      {children}
    </p>
  );
}

/** That there is nothing is said only of the page and filter that were read. */
export function Empty({ children }: { children: ReactNode }): ReactNode {
  return use(Outdated) ? <Loading /> : <p className="empty">{children}</p>;
}

export function NotFound({ what }: { what: string }): ReactNode {
  return (
    <Page title={`No such ${what}`}>
      <Empty>
        It does not exist, or your token does not cover it. <Link href="/">Go to the fleet</Link>
      </Empty>
    </Page>
  );
}

/** Facts with no value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  const facts = Object.entries(of).filter(([, value]) => Boolean(value));
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tile({
  label,
  value,
  tone,
  href,
}: {
  label: string;
  value: number;
  tone: Tone;
  href?: string;
}): ReactNode {
  const className = `tile ${value > 0 ? tone : "plain"}`;
  const content = (
    <>
      <strong>{number(value)}</strong> {label}
    </>
  );
  return href ? (
    <Link className={className} href={href}>
      {content}
    </Link>
  ) : (
    <div className={className}>{content}</div>
  );
}

export function LabelList({ labels }: { labels: Record<string, string> }): ReactNode {
  return (
    <div className="row tight">
      {Object.entries(labels).map(([key, value]) => (
        <code key={key} className="label">{`${key}=${value}`}</code>
      ))}
    </div>
  );
}

export function Code({ text }: { text: string }): ReactNode {
  return <pre tabIndex={0}>{text}</pre>;
}
