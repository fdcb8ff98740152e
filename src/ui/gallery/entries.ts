import entries from 'virtual:gallery';
import type { GalleryEntry } from './entry';

/** Every bundled scenario, in order of its name. */
export const GALLERY: readonly GalleryEntry[] = entries;
