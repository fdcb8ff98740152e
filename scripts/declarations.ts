import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { runnerImport, type Plugin } from 'vite';
import { typeOf, type Schema } from './schema-type.ts';

// The published declarations are the compiler's own, less what is marked internal and what no export leads to.
// The rest would need the types of every bundled library. A module is named by its path in src/, without `.ts`.

const ENTRIES = { index: 'cli/library', playwright: 'cli/playwright' };
/** Those that a user has installed. */
const PACKAGES = ['xstate', '@playwright/test'];
/** Its type is written out from the JSON Schema, so that users need no zod. */
const FORMAT = 'scenario/format';

interface Module {
  file: ts.SourceFile;
  /** The names whose types the compiler cannot tell from this file alone. */
  unannotated: Set<string>;
  /** Statements, and the single names of imports and exports. */
  kept: Set<ts.Node>;
}

function pathOf(module: string): string {
  return fileURLToPath(new URL(`../src/${module}.ts`, import.meta.url));
}

function namesOf(statement: ts.Statement): string[] {
  const declarations = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
  return declarations.flatMap((node) => ('name' in node ? [(node.name as ts.Identifier).text] : []));
}

function load(module: string, source: string = readFileSync(pathOf(module), 'utf8')): Module {
  const compilerOptions = { stripInternal: true, strict: true };
  const { outputText, diagnostics = [] } = ts.transpileDeclaration(source, {
    compilerOptions,
    reportDiagnostics: true,
  });
  const unannotated = diagnostics.flatMap(({ file, start = 0 }) =>
    (file?.statements ?? []).filter(({ pos, end }) => pos <= start && start < end).flatMap(namesOf),
  );
  const file = ts.createSourceFile(`${module}.d.ts`, outputText, ts.ScriptTarget.Latest, true);
  return { file, unannotated: new Set(unannotated), kept: new Set() };
}

type Link = ts.ImportDeclaration | ts.ExportDeclaration;
type Binding = ts.ImportSpecifier | ts.ExportSpecifier | ts.NamespaceImport | ts.NamespaceExport;

function isLink(node: ts.Node): node is Link {
  return ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
}

function bindingsOf(link: Link): readonly Binding[] {
  const bindings = ts.isImportDeclaration(link) ? link.importClause?.namedBindings : link.exportClause;
  return !bindings ? [] : 'elements' in bindings ? bindings.elements : [bindings];
}

/** A module's name, or a package's. An `export { … }` with no `from` leads to its own module. */
function targetOf(module: string, { moduleSpecifier }: Link): string {
  if (!moduleSpecifier || !ts.isStringLiteral(moduleSpecifier)) return module;
  if (!moduleSpecifier.text.startsWith('.')) return moduleSpecifier.text;
  const target = posix.join(module, '..', moduleSpecifier.text);
  return existsSync(pathOf(target)) ? target : `${target}/index`;
}

/** The names that a declaration refers to, each with what follows its dot. */
function referencesIn(node: ts.Node, found: [name: string, member?: string][] = []): typeof found {
  if (ts.isTypeReferenceNode(node) || ts.isTypeQueryNode(node) || ts.isExpressionWithTypeArguments(node)) {
    const [name = '', member] = node
      .getText()
      .split(/[^\w$]+/)
      .filter((word) => word !== 'typeof');
    found.push([name, member]);
  }
  node.forEachChild((child) => void referencesIn(child, found));
  return found;
}

class Surface {
  readonly modules = new Map<string, Module>();

  keepExports(module: string): void {
    for (const statement of this.moduleAt(module).file.statements) {
      const names = ts.isExportDeclaration(statement) ? bindingsOf(statement).map(({ name }) => name.text) : [];
      for (const name of [...names, ...namesOf(statement)]) this.keep(module, name);
    }
  }

  print(module: string): string {
    const { file, kept } = this.moduleAt(module);
    const lines = file.statements.flatMap((statement) => {
      if (!isLink(statement)) return kept.has(statement) ? [statement.getFullText().trim()] : [];
      const bindings = bindingsOf(statement).filter((binding) => kept.has(binding));
      if (!bindings[0]) return [];
      const names = bindings.map((binding) => binding.getText()).join(', ');
      const clause = ts.isNamespaceImport(bindings[0]) ? names : `{ ${names} }`;
      const keyword = /^\w+(?: type)?/.exec(statement.getText())?.[0];
      const target = targetOf(module, statement);
      const from = PACKAGES.includes(target) ? target : `./${posix.relative(posix.dirname(module), target)}.js`;
      return [
        target === module ? `${keyword} ${clause};` : `${keyword} ${clause} from '${from.replace('./../', '../')}';`,
      ];
    });
    return `${lines.join('\n')}\nexport {};\n`;
  }

  private moduleAt(module: string): Module {
    const loaded = this.modules.get(module) ?? load(module);
    this.modules.set(module, loaded);
    return loaded;
  }

  private keep(module: string, name: string, member?: string): void {
    const { file, unannotated, kept } = this.moduleAt(module);
    if (unannotated.has(name)) throw new Error(`${name} in src/${module}.ts is published, so it needs a type.`);
    for (const statement of file.statements) {
      if (isLink(statement)) this.follow(module, statement, name, member);
      else if (namesOf(statement).includes(name) && !kept.has(statement)) {
        kept.add(statement);
        for (const reference of referencesIn(statement)) this.keep(module, ...reference);
      }
    }
  }

  private follow(module: string, link: Link, name: string, member: string = ''): void {
    const binding = bindingsOf(link).find((one) => one.name.text === name);
    if (!binding) return;
    this.moduleAt(module).kept.add(binding);
    const target = targetOf(module, link);
    if (target === module || PACKAGES.includes(target)) return;
    if (!existsSync(pathOf(target)))
      throw new Error(`A published type in src/${module}.ts needs ${name} of ${target}.`);
    this.keep(target, 'propertyName' in binding ? (binding.propertyName?.text ?? name) : member);
  }
}

/** Publishes the types of the package's entry points. */
export function declarations(): Plugin {
  return {
    name: 'declarations',
    async generateBundle(): Promise<void> {
      const emit = (name: string, source: string): string =>
        this.emitFile({ type: 'asset', fileName: `${name}.d.ts`, source });
      const { module: format } = await runnerImport<{ scenarioJsonSchema(): Schema }>(pathOf(FORMAT));
      const written = `export interface Scenario ${typeOf(format.scenarioJsonSchema())}
        export declare function scenarioJsonSchema(): object;`;
      const surface = new Surface();
      surface.modules.set(FORMAT, load(FORMAT, written));
      for (const [name, module] of Object.entries(ENTRIES)) {
        surface.keepExports(module);
        emit(name, `export * from './types/${module}.js';\n`);
      }
      for (const module of surface.modules.keys()) emit(`types/${module}`, surface.print(module));
    },
  };
}
