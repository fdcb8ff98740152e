import Link from '@lucide/svelte/icons/link';
import type { View } from '../frame/extension';

export default {
  id: 'share',
  title: 'Share this moment',
  icon: Link,
  order: 10,
  shape: 'dialog',
  load: () => import('./Share.svelte'),
} satisfies View;
