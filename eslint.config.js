import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const infrastructure = ['@nestjs/*', '@nats-io/*', '@electric-sql/*', 'postgres', 'express'];

const boundaries = [
  { sourceTag: 'pure', onlyDependOnLibsWithTags: ['pure'], bannedExternalImports: infrastructure },
  { sourceTag: 'device', onlyDependOnLibsWithTags: ['pure', 'device'], bannedExternalImports: infrastructure },
  { sourceTag: 'pages', onlyDependOnLibsWithTags: ['pure', 'device'], bannedExternalImports: infrastructure },
  { sourceTag: 'measuring', onlyDependOnLibsWithTags: ['pure', 'measuring'], bannedExternalImports: infrastructure },
  { sourceTag: 'server', onlyDependOnLibsWithTags: ['pure', 'server'] },
  { sourceTag: 'service', onlyDependOnLibsWithTags: ['pure', 'server'] },
  { sourceTag: 'launcher', onlyDependOnLibsWithTags: ['pure', 'measuring', 'device', 'server', 'service'] },
];

export default defineConfig(
  { ignores: ['dist', '.nx', '.fuzz', '**/*.generated.ts', 'test/stored-site/client-*'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          depConstraints: boundaries,
          checkDynamicDependenciesExceptions: ['@paraph/.*'],
          // The manual's list of commands is generated from the command line's own definition.
          allow: ['@paraph/cli/program'],
        },
      ],
      // `return next()` is how middleware is written.
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // Nest declares its option bags as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // What exists to fit, measure and test the methods stays off the product's path.
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts', 'libs/{papers,testing}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: '@paraph/methods/internals', message: 'The product calls only what @paraph/methods exports.' },
        { name: '@paraph/methods/synthetic', message: 'Generated people are for tests and benchmarks.' },
      ],
    },
  },
  {
    // A fuzzer calls each parser directly, and most are private to their projects.
    files: ['tools/fuzz/targets/*.ts'],
    rules: { '@nx/enforce-module-boundaries': 'off' },
  },
  {
    // Tests carry no annotations, and AssemblyScript has types of its own.
    files: ['**/*.spec.ts', 'test/**/*.ts', '**/assembly/**/*.ts'],
    extends: [ts.configs.disableTypeChecked],
  },
);
