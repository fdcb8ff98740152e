import { BadInput } from '../../scenario/problem';
import { groupOf } from '../../api/object';
import { nounNamed, type Noun } from '../noun';
import { objectsIn, type Pasted } from '../objects';
import type { Excerpt } from '../report';
import { factsIn } from '../shown/facts';
import { ELLIPSIS } from '../text/output';
import { fieldsOfFacts, type Fields } from './fields';

/** An object whose manifest cannot be parsed, since it was shortened or has lost its layout. Its settings can still be read. */
export interface Sketch {
  noun: Noun;
  name?: string;
  fields: Fields;
}

/** Manifests that were pasted together. */
export interface Bundle extends Excerpt {
  objects: Pasted[];
  sketches: Sketch[];
  /** Why nothing could be read from it. */
  problem?: BadInput;
}

export function nounOfObject({ apiVersion, kind }: Pick<Pasted, 'apiVersion' | 'kind'>): Noun | undefined {
  return nounNamed(`${kind}.${groupOf(apiVersion)}`);
}

/** A new object starts at each `apiVersion` that is followed by `metadata`. Others are references, or provider specs. */
export function sketchesIn(text: string): Sketch[] {
  const parts = text.split(/(?=\bapiVersion: \S+\s+kind: (?!\w*Provider)\w+\s+metadata:)/);
  return parts.flatMap((part): Sketch[] => {
    const facts = factsIn(part);
    const all = (key: string): string[] => facts.filter((fact) => fact.key === key).map(({ value }) => value);
    const [apiVersion = '', kind = ''] = [all('apiVersion')[0], all('kind')[0]];
    const noun = apiVersion ? nounOfObject({ apiVersion, kind }) : nounNamed(kind);
    const names = all('name');
    const target =
      noun?.kind === 'MachineAutoscaler' ? names.at(-1) : all('machine.openshift.io/cluster-api-machineset')[0];
    const fields = {
      ...fieldsOfFacts(facts),
      namespace: all('namespace')[0],
      ...(noun?.kind !== 'MachineSet' && { target }),
    };
    return noun ? [{ noun, name: names[0] ?? all('generateName')[0]?.replace(/-$/, ''), fields }] : [];
  });
}

function isMangled(text: string): boolean {
  const elided = text.length < 100_000 && text.split('\n').some((line) => ELLIPSIS.test(line) && line !== '...');
  return (
    elided ||
    /^\.\.\.\n(?!---|\s*$)/m.test(text) ||
    /^metadata:\n\w/m.test(text) ||
    /^\s*apiVersion: \S+ +kind: /.test(text)
  );
}

/** An editor's curly quotes around a key or a value. Those inside a text stay. */
export function withStraightQuotes(manifest: string): string {
  return manifest.replace(
    /(?<=^ *|[:,[{-] *)(?:[“”„]([^“”"\n]*)[“”]|[‘’]([^‘’"\n]*)[‘’])(?= *(?:$|[,\]}#:]))/gm,
    '"$1$2"',
  );
}

export function bundleOf(pasted: Excerpt): Bundle {
  const excerpt = /[“”‘’]/.test(pasted.text) ? { ...pasted, text: withStraightQuotes(pasted.text) } : pasted;
  const bundle = { ...excerpt, objects: [], sketches: [] };
  const sketches = isMangled(excerpt.text) ? sketchesIn(excerpt.text) : [];
  if (sketches.length > 0) return { ...bundle, sketches };
  try {
    return { ...bundle, objects: objectsIn(excerpt) };
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return { ...bundle, problem: error };
  }
}
