import { Catalog } from '../api/catalog';
import type { Chart } from '../runtime/chart';
import type { Controller } from '../runtime/controller';
import { FAMILIES } from './families';

export const CONTROLLERS: readonly Controller[] = FAMILIES.flatMap(({ controllers }) => controllers);

/** Every chart that runs: each controller's own, and their companions. */
export const CHARTS: readonly Chart[] = [
  ...new Set(CONTROLLERS.flatMap(({ chart, companions = [] }): Chart[] => [chart, ...companions])),
];

/** The same by id. A controller's own chart has its name as its id. */
export const charts: Readonly<Record<string, Chart>> = Object.freeze(
  Object.fromEntries(CHARTS.map((chart) => [chart.id, chart])),
);

/** Every kind, for code that has no world at hand. */
export function newCatalog(): Catalog {
  return new Catalog(FAMILIES.flatMap(({ kinds = [] }) => kinds));
}
