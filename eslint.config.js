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
  ['model'],
  ['runtime'],
  ['cloud'],
  ['api'],
  ['platforms'],
  ['versions'],
  ['engine'],
];

const THE_LIST = /^controllers\/(families|registry|all-switches)\/$/;
const FAMILY_INDEX = /^controllers\/[^/]+\/$/;
const USES_FAMILY_INDEXES = /^(shell|import|cluster\/restore)/;
const FAMILY_APIS = /^controllers\/[^/]+\/api\//;
const KNOWS_NO_FAMILY = /^(model|cluster\/(checks|why)|explore\/search|ui\/(stage|why|player|timeline))\//;

/** @type {(path: string) => string} */
const withinSource = (path) => path.slice(path.lastIndexOf('/src/') + '/src/'.length);

/** @type {(from: string, to: string) => string | undefined} */
function objectionTo(from, to) {
  if (KNOWS_NO_FAMILY.test(from) && FAMILY_APIS.test(to)) return 'This code sees families only through model/.';
  if (from.startsWith('controllers/') || !to.startsWith('controllers/') || THE_LIST.test(to)) return undefined;
  if (FAMILY_APIS.test(to)) return undefined;
  if (USES_FAMILY_INDEXES.test(from) && FAMILY_INDEX.test(to)) return undefined;
  return "A controller's insides are its own. Use model/, its family's api/, or from the shell, import and restoring, its family's index.ts.";
}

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
      const target = `${new URL(source.value, `file:///${file}`).pathname}/`;
      const [from, to] = [layerOf(file), layerOf(target)];
      const objection = objectionTo(withinSource(file), withinSource(target));
      if (objection) context.report({ node: source, message: objection });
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
  { ignores: ['dist', '.bench', 'test-results', 'playwright-report', 'tests/fixtures'] },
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
        ...['random', 'exp', 'log'].map((property) => ({ object: 'Math', property, message: REPLAY })),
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
