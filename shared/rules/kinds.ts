/** A rule table: rows by name for people, and by number for typed arrays and the wire. */
export function kindTable<Name extends string, Rule>(
  rows: Record<Name, Rule>,
): { rules: readonly (Rule & { name: Name })[]; kinds: Readonly<Record<Name, number>> } {
  const names = Object.keys(rows) as Name[];
  return {
    rules: names.map((name) => ({ ...rows[name], name })),
    kinds: Object.fromEntries(names.map((name, kind) => [name, kind])) as Record<Name, number>,
  };
}
