import { escaped } from './escaped';

const SPEC = /(?<=custom-columns=["']?)[A-Za-z][\w-]{0,40}:\{?\.?metadata\.name\b(?:[^\s'"]|"[^\s"]*"){0,1000}/g;
const HEADER = /(?<=^|,)[A-Za-z][\w-]*(?=:)/g;

/** A table is known by a first column called NAME, and headers in capitals. This renames custom ones so, in their command too. */
export function withUsualHeaders(text: string): string {
  return [...new Set(text.match(SPEC))].slice(0, 20).reduce((whole, spec) => {
    const headers = spec.match(HEADER) ?? [];
    const usual = headers.map((header, at) => (at === 0 ? 'NAME' : header.toUpperCase().padEnd(2, '_')));
    if (usual.join() === headers.join()) return whole;
    const printed = new RegExp(String.raw`(?<!\S)${headers.map(escaped).join(' +')}(?!\S)`, 'g');
    let at = 0;
    const renamed = spec.replace(HEADER, () => usual[at++] ?? '');
    return whole.replaceAll(spec, () => renamed).replace(printed, usual.join(' '));
  }, text);
}
