import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import type { View } from '../frame/extension';

export default {
  id: 'release',
  title: 'Release and switches',
  hint: 'Run the same steps on other code',
  icon: SlidersHorizontal,
  order: 40,
  shape: 'wide-dialog',
  menu: 'tools',
  load: () => import('./Release.svelte'),
} satisfies View;
