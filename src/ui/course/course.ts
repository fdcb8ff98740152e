import { GALLERY } from '../gallery/entries';
import type { GalleryEntry } from '../gallery/entry';
import { CHAPTERS, type Chapter } from './chapters';

export function entriesOf({ scenarios }: Chapter): GalleryEntry[] {
  return scenarios.flatMap((wanted) => GALLERY.filter(({ name }) => name === wanted));
}

/** The whole course, in order. */
export const COURSE: readonly GalleryEntry[] = CHAPTERS.flatMap(entriesOf);
