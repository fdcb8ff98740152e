import Icon from '@lucide/svelte/icons/files';
import type { View } from '../frame/extension';

export default {
  id: 'drafts',
  title: 'Drafts',
  hint: 'What you wrote in this browser',
  icon: Icon,
  order: 3,
  shape: 'dialog',
  menu: 'tools',
  load: () => import('./Drafts.svelte'),
} satisfies View;
