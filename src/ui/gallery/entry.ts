import type { Scenario } from '../../scenario/format';

/** What the gallery knows of a bundled scenario. The build makes the list, as `virtual:gallery`. */
export interface GalleryEntry extends Pick<
  Scenario,
  'title' | 'summary' | 'about' | 'category' | 'tickets' | 'components'
> {
  name: string;
}

export function linkToEntry({ name }: Pick<GalleryEntry, 'name'>): string {
  return `#format=1&scenario=${name}&side=story`;
}

/** Whether every word of the query is found somewhere in the entry. */
export function fitsQuery(entry: GalleryEntry, query: string): boolean {
  const loose = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}.]+/gu, ' ');
  const text = loose(Object.values(entry).flat().join(' '));
  return loose(query)
    .split(' ')
    .every((word) => text.includes(word));
}
