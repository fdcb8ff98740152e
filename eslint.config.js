import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

// Imports point down this list, never up or sideways.
const LAYERS = [
  ['ui', 'cli'],
  ['explore'],
  ['import'],
  ['scenario'],
  ['shell'],
  ['cluster'],
  ['controllers'],
  ['runtime'],
  ['cloud'],
  ['api'],
  ['platforms'],
  ['versions'],
  ['engine'],
];

/** @type {import('eslint').Rule.RuleModule} */
const layerRule = {
  meta: { type: 'problem' },
  create(context) {
    /** @type {(path: string) => string | undefined} */
    const layerOf = (path) => /\/src\/([^/]+)\//.exec(path.slice(path.lastIndexOf('/src/')))?.[1];
    /** @type {(layer?: string) => number} */
    const depthOf = (layer = '') => LAYERS.findIndex((names) => names.includes(layer));
    const file = context.filename.replaceAll('\\', '/');
    /** @type {(node: { source?: any }) => void} */
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const [from, to] = [layerOf(file), layerOf(`${new URL(source.value, `file:///${file}`).pathname}/`)];
      if (!to || to === from || depthOf(to) > depthOf(from)) return;
      context.report({
        node: source,
        message: `${from}/ may not import ${to}/: imports point down the list of layers.`,
      });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const REPLAY = 'A run must be the same everywhere: use the virtual clock, keyed randomness and code-unit order.';

export default ts.config(
  { ignores: ['dist', 'test-results', 'playwright-report', 'tests/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['src/**'],
    plugins: { local: { rules: { layers: layerRule } } },
    rules: {
      'local/layers': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: LAYERS.slice(2).map(([layer]) => `src/${layer}/**`),
    rules: {
      'no-restricted-globals': [
        'error',
        ...['Intl', 'setTimeout', 'setInterval', 'performance', 'fetch'].map((name) => ({ name, message: REPLAY })),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: REPLAY },
        { object: 'Math', property: 'random', message: REPLAY },
        ...['localeCompare', 'toLocaleString'].map((property) => ({ property, message: REPLAY })),
      ],
      'no-restricted-syntax': [
        'error',
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: REPLAY },
      ],
    },
  },
  {
    files: ['tests/**'],
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-non-null-assertion': 'off' },
  },
);
