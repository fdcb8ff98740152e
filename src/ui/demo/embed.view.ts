import Code from '@lucide/svelte/icons/code';
import type { View } from '../frame/extension';

export default {
  id: 'embed',
  title: 'Embedded',
  icon: Code,
  order: 81,
  shape: 'bare',
  load: () => import('./Embed.svelte'),
} satisfies View;
