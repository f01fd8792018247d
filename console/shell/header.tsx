import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { AttentionPill } from "../attention/list.tsx";
import { link } from "../api/live.ts";
import { signOut } from "../api/session.ts";
import { useSignal } from "../api/signal.ts";
import { useViewer } from "../api/viewer.ts";
import { Badge } from "../ui/badge.tsx";
import { words } from "../ui/words.ts";
import { ThemeChoice } from "./theme.tsx";

const SECTIONS = [
  { name: "Fleet", href: "/", holds: /^\/($|clusters|machines)/ },
  { name: "Attention", href: "/attention", holds: /^\/attention/ },
  { name: "Incidents", href: "/incidents", holds: /^\/incidents/ },
  { name: "Remediations", href: "/remediations", holds: /^\/remediations/ },
  { name: "Policies", href: "/policies", holds: /^\/(policies|classes|draft|rollouts|replays|signals)/ },
  { name: "Report", href: "/report", holds: /^\/report/ },
  { name: "Explorer", href: "/explorer", holds: /^\/explorer/ },
];
const LINK_TONES = { connecting: "unknown", live: "good", reconnecting: "warn" } as const;

export function Header({ awaitingApproval }: { awaitingApproval: number }): ReactNode {
  const [path] = useLocation();
  const { kind } = useSignal(link);
  const { name, role, fleetRole, serviceVersion } = useViewer();
  return (
    <header>
      <span className="brand" title={`Version ${serviceVersion}`}>
        <img src="/icon.svg" alt="" /> Fleetmedic
      </span>
      <nav className="tabs" aria-label="Sections">
        {SECTIONS.map((section) => (
          <Link key={section.href} href={section.href} aria-current={section.holds.test(path) ? "page" : undefined}>
            {section.name}
            {section.href === "/attention" && <AttentionPill />}
            {section.href === "/remediations" && awaitingApproval > 0 && (
              <span className="pill held">{awaitingApproval} to approve</span>
            )}
          </Link>
        ))}
      </nav>
      <div className="row">
        <span role="status" aria-label="Connection">
          <Badge tone={LINK_TONES[kind]}>{words(kind)}</Badge>
        </span>
        <span className="muted who">
          {name} · {words(role)}
          {fleetRole !== role && " of some clusters"}
        </span>
        <ThemeChoice />
        <button type="button" onClick={() => signOut()}>
          Sign out
        </button>
      </div>
    </header>
  );
}
