import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";
import { type SchemaFieldFragment, type SchemaTypeFragment, SchemaTypes } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { TextFilter, useParameter } from "../ui/filters.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { words } from "../ui/words.ts";
import { type Example, exampleOf, namedType, ROOTS, type Schema, type TypeRef, typeText } from "./schema.ts";

const MAX_FOUND = 60;

interface Member {
  name: string;
  description: string | null;
  type?: TypeRef;
  args?: SchemaFieldFragment["args"];
}

function membersOf({ fields, inputFields, enumValues }: SchemaTypeFragment): Member[] {
  return fields ?? inputFields ?? enumValues ?? [];
}

function TypeLink({ type }: { type: TypeRef }): ReactNode {
  return <Link href={`?type=${namedType(type)}`}>{typeText(type)}</Link>;
}

function Entry({
  member: { name, description, type, args = [] },
  owner,
  children,
}: {
  member: Member;
  owner?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <li className="item">
      <div className="heading">
        <code>
          {owner && `${owner}.`}
          <strong>{name}</strong>
          {type && (
            <>
              : <TypeLink type={type} />
            </>
          )}
        </code>
        {children}
      </div>
      <p className="muted">{description}</p>
      {args.map((argument) => (
        <p key={argument.name} className="argument">
          <code>
            {argument.name}: <TypeLink type={argument.type} />
            {argument.defaultValue !== null && ` = ${argument.defaultValue}`}
          </code>{" "}
          <span className="muted">{argument.description}</span>
        </p>
      ))}
    </li>
  );
}

function Contents({ types, onUse }: { types: SchemaTypeFragment[]; onUse: (example: Example) => void }): ReactNode {
  const schema: Schema = useMemo(() => new Map(types.map((type) => [type.name ?? "", type])), [types]);
  const search = useParameter("find")[0].trim().toLowerCase();
  const shown = schema.get(useParameter("type")[0] || "Query");

  function entry(owner: SchemaTypeFragment, member: Member): ReactNode {
    const root = owner.name ?? "";
    const field = ROOTS.includes(root) && owner.fields?.find(({ name }) => name === member.name);
    return (
      <Entry key={`${root}.${member.name}`} member={member} owner={search && root}>
        {field && (
          <button type="button" aria-label={`Use ${field.name}`} onClick={() => onUse(exampleOf(schema, root, field))}>
            Use
          </button>
        )}
      </Entry>
    );
  }

  if (search) {
    const found = types
      .filter(({ name }) => !name?.startsWith("__"))
      .toSorted((a, b) => Number(ROOTS.includes(b.name ?? "")) - Number(ROOTS.includes(a.name ?? "")))
      .flatMap((type) =>
        membersOf(type)
          .filter(({ name }) => `${type.name}.${name}`.toLowerCase().includes(search))
          .map((member) => ({ type, member })),
      );
    if (found.length === 0) return <Empty>No type or field has that in its name.</Empty>;
    return (
      <ul className="members">
        {found.slice(0, MAX_FOUND).map(({ type, member }) => entry(type, member))}
        {found.length > MAX_FOUND && <li className="muted">And {found.length - MAX_FOUND} more.</li>}
      </ul>
    );
  }
  if (!shown) return <Empty>There is no such type.</Empty>;
  return (
    <>
      <p>
        <strong>{shown.name}</strong>{" "}
        <span className="muted">
          ({words(shown.kind).toLowerCase()}) {shown.description}
        </span>
      </p>
      <div className="row">
        {shown.possibleTypes?.map(({ name }) => (
          <TypeLink key={name} type={{ kind: "OBJECT", name }} />
        ))}
      </div>
      <ul key={shown.name} className="members">
        {membersOf(shown).map((member) => entry(shown, member))}
      </ul>
    </>
  );
}

export function SchemaBrowser({ onUse }: { onUse: (example: Example) => void }): ReactNode {
  const query = useQuery(SchemaTypes, {}, NO_EVENTS);
  return (
    <Card title="Schema" actions={ROOTS.map((name) => <TypeLink key={name} type={{ kind: "OBJECT", name }} />)}>
      <TextFilter name="find" label="Find a type or field" placeholder="Find a type or field" />
      <Loaded query={query}>{({ __schema }) => <Contents types={__schema.types} onUse={onUse} />}</Loaded>
    </Card>
  );
}
