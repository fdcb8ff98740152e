import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import type { Panel } from '../frame/extension';

export default {
  id: 'terminal',
  title: 'Terminal',
  icon: SquareTerminal,
  order: 60,
  key: 't',
  place: 'below',
  load: () => import('./TerminalPanel.svelte'),
} satisfies Panel;
