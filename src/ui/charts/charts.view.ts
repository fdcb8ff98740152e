import Workflow from '@lucide/svelte/icons/workflow';
import type { View } from '../frame/extension';

export default {
  id: 'charts',
  title: 'Statecharts',
  hint: 'Browse every controller',
  icon: Workflow,
  order: 30,
  shape: 'page',
  menu: 'tools',
  load: () => import('./ChartsPage.svelte'),
} satisfies View;
