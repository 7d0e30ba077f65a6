// The project's own lint rules. .oxlintrc.json says where each applies.

import { readdirSync } from 'node:fs';

const MODE_NAMES = readdirSync(new URL('../../shared/modes', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/**
 * A rule that reports every node that an ESLint selector matches.
 * @param {string} selector
 * @param {string} message
 * @returns {{ create(context: { report(problem: object): void }): object }}
 */
const forbid = (selector, message) => ({
  create: (context) => ({ [selector]: (/** @type {object} */ node) => context.report({ node, message }) }),
});

export default {
  meta: { name: 'glenhold' },
  rules: {
    'no-exponent': forbid('[operator=/^\\*\\*=?$/]', 'Engines round this differently. Multiply instead.'),
    'no-mode-name': forbid(
      `Literal[value=/^(${MODE_NAMES.join('|')})$/]`,
      'Ask the Mode or the ModeUi, not which mode it is.',
    ),
    'no-module-state': forbid(
      ':matches(Program, ExportNamedDeclaration) > VariableDeclaration[kind="let"], NewExpression[callee.name=/^Weak/]',
      'Give this state an owner.',
    ),
  },
};
