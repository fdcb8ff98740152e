// Finds the fields of each kind that the simulation reads, with TypeScript's checker, and writes them to
// src/api/rest/read-fields.json. With --check, it fails if that file is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import ts from 'typescript';
import { runnerImport } from 'vite';

const OUTPUT = 'src/api/rest/read-fields.json';
const SIMULATION = /^src\/(controllers|cloud|api|platforms)\/|^src\/cluster\/openshift-install/;
/** These check, default, explain or restore a field, which gives it no effect. */
const NO_EFFECT = /(^|\/)(schemas?|validation|defaults|conversion|restore|family|rules)\.ts$|^src\/api\/rest\//;
/** What every provider spec has, and so no user has chosen. */
const INSTALLER = 'src/cluster/openshift-install.ts';
const NOT_SET_BY_USERS = ['apiVersion', 'kind', 'metadata', 'status'];

const config = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
const pathOf = (fileName) => relative('.', fileName).replaceAll('\\', '/');
const roots = config.fileNames.filter((name) => SIMULATION.test(pathOf(name)));
const program = ts.createProgram(roots, config.options);
const checker = program.getTypeChecker();
const files = program.getSourceFiles().filter(({ fileName }) => SIMULATION.test(pathOf(fileName)));

function walk(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

/** The declarations of the properties that are read. */
const read = new Set();
/** For fields with no type, such as a provider's: the names that are read of one, or that a cloud's folder knows. */
const untyped = new Set();

function isUntyped(type) {
  return !!((type.getStringIndexType() ?? type).flags & ts.TypeFlags.Unknown);
}

function noteRead(type, name) {
  const present = checker.getNonNullableType(checker.getBaseConstraintOfType(type) ?? type);
  for (const member of present.isUnion() ? present.types : [present]) {
    const property = member.getProperty(name);
    if (!property && isUntyped(member)) untyped.add(name);
    for (const declaration of property?.declarations ?? []) read.add(declaration);
  }
}

function noteReads(node) {
  if (ts.isPropertyAccessExpression(node)) noteRead(checker.getTypeAtLocation(node.expression), node.name.text);
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken)
    noteRead(checker.getTypeAtLocation(node.parent), (node.propertyName ?? node.name).getText());
  if (!ts.isElementAccessExpression(node)) return;
  const index = checker.getTypeAtLocation(node.argumentExpression);
  for (const one of index.isUnion() ? index.types : [index])
    if (one.isStringLiteral()) noteRead(checker.getTypeAtLocation(node.expression), one.value);
}

function noteNames(node) {
  if (ts.isStringLiteral(node) && /^\w+(\.\w+)*$/.test(node.text))
    for (const name of node.text.split('.')) untyped.add(name);
  if (ts.isObjectLiteralElement(node) && node.name && ts.isIdentifier(node.name)) untyped.add(node.name.text);
}

for (const file of files) {
  const path = pathOf(file.fileName);
  if (!NO_EFFECT.test(path)) walk(file, noteReads);
  if (path.startsWith('src/platforms/') || path === INSTALLER) walk(file, noteNames);
}

/** By name: the read fields of an object type, each with the name of its own type. `*` is all of one, and `?` untyped. */
const types = {};
const names = new Map();

function isRead({ declarations = [] }) {
  return declarations.length === 0 || declarations.some((declaration) => read.has(declaration));
}

function describe(declared, place) {
  const type = checker.getNonNullableType(declared);
  if (checker.isArrayType(type)) return describe(checker.getTypeArguments(type)[0], place);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return '*';
  if (names.has(type)) return names.get(type);
  const isObject = type.getProperty('apiVersion') && type.getProperty('metadata');
  const fields = type
    .getProperties()
    .filter((one) => isRead(one) && !(isObject && NOT_SET_BY_USERS.includes(one.name)));
  const open = !!type.getStringIndexType() && isUntyped(type);
  // What is read, but never in part, is used whole.
  if (fields.length === 0) return open ? '?' : '*';
  const own = (type.aliasSymbol ?? type.symbol)?.name ?? '__';
  const name = own.startsWith('__') || own in types ? place : own;
  names.set(type, name);
  types[name] = open ? { '?': '*' } : {};
  for (const field of fields)
    types[name][field.name] = describe(checker.getTypeOfSymbol(field), `${name}.${field.name}`);
  return name;
}

/** By a kind's id: the name of its type. */
const kinds = {};

/** Goes through an exported value and its type side by side, since only the value knows a kind's id. */
function noteKinds(value, type) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return;
  if (type.symbol?.name === 'Kind')
    return void (kinds[value.id] ??= describe(checker.getTypeArguments(type)[0], value.id));
  for (const field of type.getProperties()) noteKinds(value[field.name], checker.getTypeOfSymbol(field));
}

for (const file of files.filter(({ text }) => /= defineKind|return defineKind/.test(text))) {
  const { module } = await runnerImport(`./${pathOf(file.fileName)}`, { configFile: false });
  for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(file)))
    noteKinds(module[symbol.name], checker.getTypeOfSymbol(symbol));
}

const lines = (entries) =>
  Object.entries(entries)
    .map((entry) => entry.map((part) => JSON.stringify(part)).join(': '))
    .sort()
    .join(',\n    ');
const text = `{\n  "kinds": {\n    ${lines(kinds)}\n  },\n  "types": {\n    ${lines(types)}\n  },\n  "untyped": ${JSON.stringify([...untyped].sort())}\n}\n`;
if (!process.argv.includes('--check')) writeFileSync(OUTPUT, text);
else if (readFileSync(OUTPUT, 'utf8') !== text)
  throw new Error(`${OUTPUT} is out of date. Run \`npm run read-fields\`.`);
