import BookOpen from '@lucide/svelte/icons/book-open';
import type { Panel } from '../frame/extension';

export default {
  id: 'story',
  title: 'Story',
  icon: BookOpen,
  order: 10,
  key: 's',
  place: 'side',
  load: () => import('./Story.svelte'),
} satisfies Panel;
