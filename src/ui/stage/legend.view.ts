import Shapes from '@lucide/svelte/icons/shapes';
import type { View } from '../frame/extension';

export default {
  id: 'legend',
  title: 'Reading the stage',
  icon: Shapes,
  order: 92,
  shape: 'dialog',
  load: () => import('./Legend.svelte'),
} satisfies View;
