import { build, type Rolldown } from 'vite';

/** A module and its imports as one script for `page.evaluate`. Its exports are `bundle`, to the expression `then`. */
export async function bundleForPage(entry: string, then = 'null'): Promise<string> {
  const lib = { entry, formats: ['iife' as const], name: 'bundle' };
  const built = await build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
  return `(() => { ${(built as Rolldown.RolldownOutput[])[0].output[0].code}; return ${then}; })()`;
}
