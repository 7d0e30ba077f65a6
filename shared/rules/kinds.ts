/** Sorting the fields gives all rows the same hidden class, so hot loops read them faster. */
const inOrder = <Row extends object>(row: Row): Row =>
  Object.fromEntries(Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1))) as Row;

/** A table's rows by kind, each with its name. */
export type RuleRows<Name, Rule> = readonly (Rule & { name: Name })[];

/** A rule table: rows by name for people, and by number for typed arrays and the wire. */
export function kindTable<Name extends string, Rule>(
  rows: Record<Name, Rule>,
): { rules: RuleRows<Name, Rule>; kinds: Readonly<Record<Name, number>> } {
  const names = Object.keys(rows) as Name[];
  return {
    rules: names.map((name) => inOrder({ ...rows[name], name })),
    kinds: Object.fromEntries(names.map((name, kind) => [name, kind])) as Record<Name, number>,
  };
}
