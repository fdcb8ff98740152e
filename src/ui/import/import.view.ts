import Icon from '@lucide/svelte/icons/file-input';
import type { View } from '../frame/extension';

export default {
  id: 'import',
  title: 'Import',
  hint: 'A ticket, manifests or a must-gather',
  icon: Icon,
  order: 1,
  shape: 'wide-dialog',
  menu: 'tools',
  barLabel: 'Import',
  key: 'i',
  load: () => import('./Import.svelte'),
} satisfies View;
