import Columns from '@lucide/svelte/icons/columns-2';
import type { View } from '../frame/extension';

export default {
  id: 'compare',
  title: 'Side by side',
  hint: 'Two variants or releases on one playhead',
  icon: Columns,
  order: 20,
  key: 'v',
  shape: 'page',
  menu: 'tools',
  load: () => import('./Compare.svelte'),
} satisfies View;
