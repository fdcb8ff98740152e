import FileDiff from '@lucide/svelte/icons/file-diff';
import type { Panel } from '../frame/extension';

export default {
  id: 'change',
  title: 'Diff',
  icon: FileDiff,
  order: 40,
  key: 'd',
  place: 'side',
  load: () => import('./Change.svelte'),
} satisfies Panel;
