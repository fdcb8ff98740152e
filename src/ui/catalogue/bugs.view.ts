import Bug from '@lucide/svelte/icons/bug';
import type { View } from '../frame/extension';

export default {
  id: 'bugs',
  title: 'Known bugs',
  hint: 'Search upstream fixes by symptom, release or id',
  icon: Bug,
  order: 43,
  shape: 'wide-dialog',
  menu: 'tools',
  load: () => import('./Bugs.svelte'),
} satisfies View;
