import ChartGantt from '@lucide/svelte/icons/chart-no-axes-gantt';
import type { Panel } from '../frame/extension';

export default {
  id: 'timeline',
  title: 'Timeline',
  icon: ChartGantt,
  order: 50,
  key: 'l',
  place: 'below',
  load: () => import('./Timeline.svelte'),
} satisfies Panel;
