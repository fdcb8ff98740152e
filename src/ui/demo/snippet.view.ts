import Code from '@lucide/svelte/icons/code';
import type { View } from '../frame/extension';

export default {
  id: 'snippet',
  title: 'Embed in a page',
  hint: 'An iframe for docs and slides',
  icon: Code,
  order: 82,
  shape: 'dialog',
  menu: 'share',
  load: () => import('./Snippet.svelte'),
} satisfies View;
