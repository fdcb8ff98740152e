import Workflow from '@lucide/svelte/icons/workflow';
import type { Panel } from '../frame/extension';

export default {
  id: 'chart',
  title: 'Statechart',
  icon: Workflow,
  order: 30,
  key: 'c',
  place: 'side',
  load: () => import('./ChartPanel.svelte'),
} satisfies Panel;
