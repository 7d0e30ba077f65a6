import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.testing.ts', 'e2e/*.spec.ts'];

/** Engines round these differently, so a World that used one would not replay alike everywhere. */
const INEXACT =
  'sin cos tan asin acos atan atan2 sinh cosh tanh hypot pow exp expm1 log log2 log10 log1p cbrt';
const ban = (names, message) => names.split(' ').map((property) => ({ object: 'Math', property, message }));
const UNSEEDED = ban('random', 'Use a seeded generator.');

export default defineConfig(
  { ignores: ['dist', 'test-results'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The rules that need types are in .oxlintrc.json.
  { files: ['**/*.ts', '**/*.tsx'], extends: [typescript.configs.recommended] },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { rules: { eqeqeq: 'error' } },
  {
    files: ['game/**'],
    ignores: ['game/view/frames.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        { name: 'requestAnimationFrame', message: 'Use onFrames, which keeps to the frame cap.' },
      ],
    },
  },
  {
    files: ['shared/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', 'Date'], 'no-restricted-properties': ['error', ...UNSEEDED] },
  },
  {
    files: ['shared/{sim,terrain,rules}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-properties': ['error', ...UNSEEDED, ...ban(INEXACT, 'Engines round this differently.')],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: 'Multiply instead.' },
      ],
    },
  },
);
