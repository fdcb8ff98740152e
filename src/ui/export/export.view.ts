import Icon from '@lucide/svelte/icons/file-output';
import type { View } from '../frame/extension';

export default {
  id: 'export',
  title: 'Export',
  hint: 'For a ticket, a real cluster or Playwright',
  icon: Icon,
  order: 70,
  shape: 'wide-dialog',
  menu: 'share',
  load: () => import('./Export.svelte'),
} satisfies View;
