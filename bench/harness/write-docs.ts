import { readFileSync, writeFileSync } from 'node:fs';

/** Replaces what lies between `<!-- bench:NAME -->` and `<!-- /bench:NAME -->`. */
export function replaceBlock(document: string, name: string, content: string): string {
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const start = document.indexOf(open);
  const end = document.indexOf(close, start);
  if (start < 0 || end < 0) throw new Error(`The document has no block from ${open} to ${close}.`);
  return `${document.slice(0, start)}${open}\n\n${content}\n\n${document.slice(end)}`;
}

/** Replaces a block of a Markdown file, and formats the file as `prettier --check` expects. */
export async function writeBlock(file: string, name: string, content: string): Promise<void> {
  // Loaded late, so that it is not in the heap during a measurement.
  const { format, resolveConfig } = await import('prettier');
  const config = await resolveConfig(file);
  const document = replaceBlock(readFileSync(file, 'utf8'), name, content);
  writeFileSync(file, await format(document, { ...config, filepath: file }));
}
