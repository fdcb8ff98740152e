import type { Variant } from '../../scenario/format';

/** A variant's title, which must say so if no upstream code behaves that way. */
export function variantTitle(name: string, { title = name, kind }: Variant): string {
  return kind === 'hypothetical' && !/hypothetical/i.test(title) ? `${title} (hypothetical)` : title;
}
