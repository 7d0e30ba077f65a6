import { readdirSync, readFileSync } from 'node:fs';
import compat from '@mdn/browser-compat-data' with { type: 'json' };
import { parse } from 'acorn';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { OLDEST_BROWSERS } from './support/browsers.js';

/** Newer than the oldest browsers, and used only after a check or where their absence does no harm. */
const OPTIONAL = [
  ...['AudioParam.automationRate', 'CanvasRenderingContext2D.imageSmoothingQuality'],
  ...['Navigator.userActivation', 'UserActivation.hasBeenActive'],
  // The build adds Safari's prefix to the first. The second only refines layouts, before Firefox 121.
  ...['user-select', 'has'],
];

function isSupported({ __compat: { support } }) {
  return Object.entries(OLDEST_BROWSERS).every(([browser, oldest]) =>
    [support[browser === 'ios' ? 'safari_ios' : browser]]
      .flat()
      .some(
        ({ version_added: added, flags, prefix, alternative_name: alias }) =>
          added && !flags && !prefix && !alias && Number(added.replace('≤', '')) <= oldest,
      ),
  );
}

const tooNew = (features) =>
  [...features]
    .filter(([name, data]) => data?.__compat && !isSupported(data) && !OPTIONAL.includes(name))
    .map(([name]) => name);

/** Every member of a built-in type that the page's source names, with MDN's data on it. */
function scriptFeatures() {
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile('game/tsconfig.json', {}, ts.sys);
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  const features = new Map();
  const add = (owner, name) => {
    const type = owner
      .replace(/Constructor$|^Readonly/g, '')
      .replace(/^(Big)?(Ui|I)nt\d+Array$|^Float\d+Array$/, 'TypedArray');
    const data = compat.api[type] ?? compat.javascript.builtins[type];
    if (data) features.set(`${type}.${name}`, data[name] ?? data[`${name}_static`]);
  };
  const visit = (node) => {
    const isBound = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
    if (ts.isPropertyAccessExpression(node) || isBound) {
      const type = checker.getTypeAtLocation(isBound ? node.parent : node.expression).getNonNullableType();
      const name = (node.propertyName ?? node.name).text;
      for (const declaration of type.getProperty(name)?.declarations ?? []) {
        if (!program.isSourceFileDefaultLibrary(declaration.getSourceFile())) continue;
        for (const owner of [declaration.parent.name?.text, type.symbol?.name]) if (owner) add(owner, name);
      }
    } else if (
      ts.isIdentifier(node) &&
      ts.isCallOrNewExpression(node.parent) &&
      node.parent.expression === node
    ) {
      const file = checker.getSymbolAtLocation(node)?.valueDeclaration?.getSourceFile();
      const { text } = node;
      if (file && program.isSourceFileDefaultLibrary(file))
        features.set(text, compat.api[text] ?? compat.api.Window[text]);
    }
    ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file);
  return features;
}

test('the scripts use nothing that the oldest browsers lack', () => {
  const features = scriptFeatures();
  expect([...features.keys()]).toEqual(
    expect.arrayContaining(['URLSearchParams.get', 'Array.at', 'structuredClone']),
  );
  expect(tooNew(features)).toEqual([]);
  const known = {
    size: compat.api.URLSearchParams.size,
    Segmenter: compat.javascript.builtins.Intl.Segmenter,
  };
  expect(tooNew(Object.entries(known))).toEqual(['size', 'Segmenter']);
});

test('nor do the styles', () => {
  const css = readdirSync('game', { recursive: true })
    .filter((file) => file.endsWith('.css'))
    .map((file) => readFileSync(`game/${file}`, 'utf8'))
    .join('\n');
  const named = (pattern, table) => [...css.matchAll(pattern)].map(([, name]) => [name, table[name]]);
  const features = new Map([
    ...named(/^ +([a-z][a-z-]*):\s/gm, compat.css.properties),
    ...named(/\S:([a-z][a-z-]*)/g, compat.css.selectors),
    ...named(/@([a-z-]+)/g, compat.css['at-rules']),
  ]);
  expect(features.size).toBeGreaterThan(50);
  expect(tooNew(features)).toEqual([]);
});

test('the check for an old browser is ES5, and names the oldest that will do', () => {
  const script = readFileSync('game/public/check-browser.js', 'utf8');
  parse(script, { ecmaVersion: 5 });
  const { chrome, firefox, safari } = OLDEST_BROWSERS;
  expect(script).toContain(`Chrome or Edge ${chrome}, Firefox ${firefox}, Safari ${safari}, or later`);
});
