// The project's own lint rules. .oxlintrc.json says where each applies.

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
  },
};
