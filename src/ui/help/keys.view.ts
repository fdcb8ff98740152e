import Keyboard from '@lucide/svelte/icons/keyboard';
import type { View } from '../frame/extension';

export default {
  id: 'keys',
  title: 'Keyboard',
  icon: Keyboard,
  order: 91,
  shape: 'dialog',
  menu: 'help',
  key: '?',
  load: () => import('./Keys.svelte'),
} satisfies View;
