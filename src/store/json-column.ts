import { Prisma } from "./database.ts";
import { jsonText } from "./json.ts";

/**
 * A JSON column that travels apart from its rows, which hold places in it. Postgres would parse a value three times
 * within a row, and equal values, which are the rule, are sent once.
 */
export class JsonColumn {
  readonly #places = new Map<string, number>();

  placeOf(value: unknown): number {
    const text = jsonText(value);
    const place = this.#places.get(text) ?? this.#places.size + 1;
    if (place > this.#places.size) this.#places.set(text, place);
    return place;
  }

  /** As a `json[]`, made once. JSON text holds no line break. */
  get sql(): Prisma.Sql {
    return Prisma.sql`(SELECT string_to_array(${[...this.#places.keys()].join("\n")}::text, chr(10))::json[])`;
  }
}
