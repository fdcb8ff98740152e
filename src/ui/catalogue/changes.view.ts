import GitCompare from '@lucide/svelte/icons/git-compare-arrows';
import type { View } from '../frame/extension';

export default {
  id: 'changes',
  title: 'What changes between releases?',
  hint: 'List what differs, and run this scenario on both',
  icon: GitCompare,
  order: 44,
  shape: 'wide-dialog',
  menu: 'tools',
  load: () => import('./Changes.svelte'),
} satisfies View;
