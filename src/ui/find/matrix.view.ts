import Grid from '@lucide/svelte/icons/grid-3x3';
import type { View } from '../frame/extension';

export default {
  id: 'matrix',
  title: 'Which releases are affected?',
  headingLabel: 'Which releases?',
  hint: 'Run on every release, and name what fixed it',
  icon: Grid,
  order: 41,
  key: 'm',
  shape: 'wide-dialog',
  menu: 'tools',
  load: () => import('./Matrix.svelte'),
} satisfies View;
