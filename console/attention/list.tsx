import type { ReactNode } from "react";
import { Link } from "wouter";
import { toneOf } from "../../src/display/tones.ts";
import { AttentionCount, AttentionList } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { useQuery } from "../api/use-query.ts";
import { TextFilter, useParameter } from "../ui/filters.tsx";
import { Card, Empty, Page } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager } from "../ui/table.tsx";
import { number } from "../ui/words.ts";
import { AttentionItem } from "./item.tsx";

const SHOWN_ON_TOP = 3;
const PAGE_SIZE = 20;
const FLEET_LEFT_OUT = "Items about the whole fleet are left out while you filter by labels.";

/** For the header: how many items nobody has taken, in the tone of the most urgent. */
export function AttentionPill(): ReactNode {
  const open = useQuery(AttentionCount, {}).data?.open;
  const [worst] = open?.nodes ?? [];
  return open && worst && <span className={`pill ${toneOf(worst.severity)}`}>{number(open.totalCount)} open</span>;
}

/** The most urgent items, for the top of the first page. It takes no room while there are none. */
export function AttentionCard({ selector }: { selector: string | null }): ReactNode {
  const { data } = useQuery(AttentionList, { selector, first: SHOWN_ON_TOP });
  if (!data?.withSnoozed.totalCount) return null;
  const { nodes, totalCount } = data.attention;
  const snoozed = data.withSnoozed.totalCount - totalCount;
  const unshown = [
    totalCount > nodes.length && `${number(totalCount - nodes.length)} more.`,
    snoozed > 0 && `${number(snoozed)} snoozed.`,
    selector !== null && FLEET_LEFT_OUT,
  ];
  const href = selector === null ? "/attention" : `/attention?${new URLSearchParams({ selector })}`;
  return (
    <Card
      title="Needs attention"
      note={unshown.filter(Boolean).join(" ")}
      actions={<Link href={href}>List them all</Link>}
    >
      {nodes.map((item) => (
        <AttentionItem key={item.id} item={item} />
      ))}
    </Card>
  );
}

export function AttentionPage(): ReactNode {
  const selector = useParameter("selector")[0].trim() || null;
  const { query, pages } = usePagedQuery(AttentionList, { selector, includeSnoozed: true, first: PAGE_SIZE });
  return (
    <Page
      title="Attention"
      note={selector === null ? "What needs a person, one item for each cause. Each leaves by itself." : FLEET_LEFT_OUT}
      actions={<TextFilter name="selector" label="Cluster labels" placeholder="Labels, such as env=prod" />}
    >
      <Loaded query={query}>
        {({ attention }) => (
          <>
            {attention.totalCount === 0 && <Empty>Nothing needs a person.</Empty>}
            {attention.nodes.map((item) => (
              <AttentionItem key={item.id} item={item} />
            ))}
            <Pager pages={pages} of={attention} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
