import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import ts from 'typescript-eslint';

const layers = {
  scopes: [],
  pure: ['scopes', 'pure', 'testing'],
  platform: ['scopes', 'pure', 'platform', 'testing'],
  service: ['scopes', 'pure', 'platform', 'testing'],
  assembly: ['scopes', 'pure', 'platform', 'service', 'testing'],
  testing: ['scopes', 'pure'],
  e2e: ['scopes', 'pure', 'testing'],
};
const tests = ['**/*.test.ts', 'apps/e2e/**'];
const kafka = { name: 'kafkajs', message: 'Only libs/messaging talks to Kafka.' };
const testing = { name: '@keely/testing', message: 'Only tests and benchmarks use the test kit.' };

export default ts.config(
  { ignores: ['dist', '.nx', '.cache', '.keely'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.browser.js'], languageOptions: { globals: globals.browser } },
  {
    files: ['{apps,libs}/**/*.ts'],
    plugins: { '@nx': nx },
    rules: {
      eqeqeq: 'error',
      '@nx/enforce-module-boundaries': [
        'error',
        {
          // Made from every service, and served by the gateway.
          allow: ['.*/docs/openapi.json'],
          depConstraints: Object.entries(layers).map(([layer, below]) => ({
            sourceTag: `type:${layer}`,
            onlyDependOnLibsWithTags: below.map((name) => `type:${name}`),
          })),
        },
      ],
    },
  },
  {
    files: ['{apps,libs,bench,examples}/**/*.ts'],
    ignores: tests,
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['{apps,libs}/**/*.ts'],
    ignores: [...tests, 'libs/{messaging,testing}/**'],
    rules: { 'no-restricted-imports': ['error', kafka, testing] },
  },
  { files: [...tests, 'libs/testing/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
