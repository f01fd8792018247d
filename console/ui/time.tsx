import type { ReactNode } from "react";
import { useNow } from "../api/clock.ts";
import { duration, moment } from "./words.ts";

function Relative({ at, say }: { at: string; say: (secondsPast: number) => string }): ReactNode {
  const now = useNow();
  return (
    <time dateTime={at} title={moment(at)}>
      {say((now - Date.parse(at)) / 1000)}
    </time>
  );
}

export function Ago({ at }: { at: string | null }): ReactNode {
  return at ? <Relative at={at} say={(past) => (past < 1 ? "just now" : `${duration(past)} ago`)} /> : "never";
}

export function Age({ at }: { at: string }): ReactNode {
  return <Relative at={at} say={(past) => duration(Math.max(past, 0))} />;
}

export function Due({ at }: { at: string }): ReactNode {
  return <Relative at={at} say={(past) => (past < 0 ? `in ${duration(past)}` : "now")} />;
}
