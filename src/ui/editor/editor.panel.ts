import FileCode from '@lucide/svelte/icons/file-code';
import type { Panel } from '../frame/extension';

export default {
  id: 'editor',
  title: 'Editor',
  icon: FileCode,
  order: 70,
  key: 'e',
  place: 'side',
  load: () => import('./EditorPanel.svelte'),
} satisfies Panel;
