import { groupBy } from "./lists.ts";
import type { LabelRequirement, LabelSelector } from "./model/basics.ts";

/** Stands for a label that is absent, and for any value that neither selector mentions. */
const ABSENT = Symbol("absent");
const OTHER = Symbol("other");
type Value = string | typeof ABSENT | typeof OTHER;

/** Whether `wide` matches every set of labels that `narrow` does. Keys are independent, so each is settled alone. */
export function impliesSelector(narrow: LabelSelector, wide: LabelSelector): boolean {
  const given = requirementsOf(narrow);
  return requirementsOf(wide).every((wanted) => {
    const onKey = given.filter(({ key }) => key === wanted.key);
    return candidatesFor([wanted, ...onKey]).every(
      (value) => admits(wanted, value) || !onKey.every((each) => admits(each, value)),
    );
  });
}

/** Whether some set of labels matches both. */
export function selectorsOverlap(a: LabelSelector = {}, b: LabelSelector = {}): boolean {
  const byKey = groupBy([...requirementsOf(a), ...requirementsOf(b)], ({ key }) => key);
  return [...byKey.values()].every((onKey) =>
    candidatesFor(onKey).some((value) => onKey.every((each) => admits(each, value))),
  );
}

function candidatesFor(onKey: readonly LabelRequirement[]): Value[] {
  return [ABSENT, OTHER, ...new Set(onKey.flatMap(({ values = [] }) => values))];
}

function requirementsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector): LabelRequirement[] {
  const labels = Object.entries(matchLabels).map(
    ([key, value]): LabelRequirement => ({ key, operator: "In", values: [value] }),
  );
  return [...labels, ...matchExpressions];
}

function admits({ operator, values = [] }: LabelRequirement, value: Value): boolean {
  const listed = typeof value === "string" && values.includes(value);
  return { In: listed, NotIn: !listed, Exists: value !== ABSENT, DoesNotExist: value === ABSENT }[operator];
}
