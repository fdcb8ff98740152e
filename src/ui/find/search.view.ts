import Radar from '@lucide/svelte/icons/radar';
import type { View } from '../frame/extension';

export default {
  id: 'search',
  title: 'Search for a race',
  headingLabel: 'Search for a race',
  hint: 'Try faults, and shrink what breaks',
  icon: Radar,
  order: 42,
  key: 'r',
  shape: 'wide-dialog',
  menu: 'tools',
  load: () => import('./Search.svelte'),
} satisfies View;
