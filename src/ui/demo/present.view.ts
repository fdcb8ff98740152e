import Presentation from '@lucide/svelte/icons/presentation';
import type { View } from '../frame/extension';

export default {
  id: 'present',
  title: 'Present',
  hint: 'Only the stage, in large type',
  icon: Presentation,
  order: 80,
  shape: 'bare',
  menu: 'share',
  key: 'p',
  load: () => import('./Presenter.svelte'),
} satisfies View;
