import BookA from '@lucide/svelte/icons/book-a';
import type { View } from '../frame/extension';

export default {
  id: 'glossary',
  title: 'Glossary',
  icon: BookA,
  order: 90,
  shape: 'wide-dialog',
  menu: 'help',
  load: () => import('./Glossary.svelte'),
} satisfies View;
