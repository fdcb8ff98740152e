import MessageCircleQuestion from '@lucide/svelte/icons/message-circle-question-mark';
import type { Panel } from '../frame/extension';

export default {
  id: 'why',
  title: 'Why',
  icon: MessageCircleQuestion,
  order: 20,
  key: 'w',
  place: 'side',
  opensOnSelection: true,
  load: () => import('./Why.svelte'),
} satisfies Panel;
