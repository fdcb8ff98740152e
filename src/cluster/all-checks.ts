import type { Check } from './check';

export const CHECKS: readonly Check[] = Object.values(
  import.meta.glob<Check>('./checks/*.ts', { eager: true, import: 'default' }),
);
