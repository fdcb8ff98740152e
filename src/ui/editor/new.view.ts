import Icon from '@lucide/svelte/icons/file-plus';
import type { View } from '../frame/extension';

export default {
  id: 'new',
  title: 'New scenario',
  hint: 'A set, deployment or pool to start from',
  icon: Icon,
  order: 2,
  shape: 'dialog',
  menu: 'tools',
  key: 'n',
  load: () => import('./NewScenario.svelte'),
} satisfies View;
