import Icon from '@lucide/svelte/icons/pencil';
import type { View } from '../frame/extension';

export default {
  id: 'edit',
  title: 'Edit an object',
  icon: Icon,
  order: 4,
  shape: 'wide-dialog',
  load: () => import('./ObjectEditor.svelte'),
} satisfies View;
