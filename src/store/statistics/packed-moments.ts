// Moments as a digest stores them. What repeats is listed once, so that each moment is a few small numbers.
import type { Instant } from "../../core/model/basics.ts";
import type { ConditionOwner, ConditionReading, Moment } from "../../core/statistics/spells.ts";

type Readings = { kind: "conditions"; on: ConditionOwner; readings: [type: string, status: string][] };
type Untimed<Each> = Each extends Moment ? Omit<Each, "at"> : never;
/** A moment without its times. */
type Shape = Readings | Untimed<Exclude<Moment, { kind: "conditions" }>>;

export type Terms = [shapes: Shape[], transitions: (Instant | null)[]];

/** For each moment: its time after the day's start, the place of its shape, and that of each reading's transition. */
export type PackedMoments = number[];

class Places<Value> {
  readonly values: Value[] = [];
  readonly #places = new Map<unknown, number>();

  of(value: Value, key: unknown = value): number {
    const place = this.#places.get(key) ?? this.values.push(value) - 1;
    this.#places.set(key, place);
    return place;
  }
}

/** Takes the moments of each of some Machines on one day. */
export function packMoments(day: Instant, pasts: readonly Moment[][]): { terms: Terms; packed: PackedMoments[] } {
  const [shapes, transitions] = [new Places<Shape>(), new Places<Instant | null>()];
  function pack({ at, ...rest }: Moment): PackedMoments {
    const readings = rest.kind === "conditions" ? rest.readings : [];
    const shape: Shape =
      rest.kind === "conditions" ? { ...rest, readings: readings.map(([type, status]) => [type, status]) } : rest;
    return [at - day, shapes.of(shape, JSON.stringify(shape)), ...readings.map((each) => transitions.of(each[2]))];
  }
  const packed = pasts.map((moments) => moments.flatMap(pack));
  return { terms: [shapes.values, transitions.values], packed };
}

export function unpackMoments(day: Instant, terms: Terms, packed: PackedMoments): Moment[] {
  const moments: Moment[] = [];
  let index = 0;
  const next = (): number => packed[index++] ?? Number.NaN;
  const read = (each: Readings["readings"][number]): ConditionReading => [each[0], each[1], terms[1][next()] ?? null];
  while (index < packed.length) {
    const at = day + next();
    const shape = terms[0][next()];
    if (shape === undefined) throw new Error("A digest of history names a shape that it lacks.");
    if (shape.kind === "conditions")
      moments.push({ kind: shape.kind, at, on: shape.on, readings: shape.readings.map(read) });
    else moments.push({ ...shape, at });
  }
  return moments;
}
