import type { Key } from '../api/key';
import type { World } from './world';

/** Records a finding, at the present time. */
export type Report = (message: string, subject?: Key) => void;

/** The default export of each file in `checks/`. It watches the true state, and changes nothing. */
export interface Check {
  name: string;
  /** One sentence on what it finds. */
  about: string;
  /** Subscribes with `world.api.onWrite`. Any timer that it sets must be `background`. */
  watch(world: World, report: Report): void;
}

export const CHECKS: readonly Check[] = Object.values(
  import.meta.glob<Check>('./checks/*.ts', { eager: true, import: 'default' }),
);
