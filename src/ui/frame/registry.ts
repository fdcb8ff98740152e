import type { Panel, View } from './extension';

function inOrder<T extends { order: number }>(modules: Record<string, T>): readonly T[] {
  return Object.values(modules).sort((a, b) => a.order - b.order);
}

export const PANELS = inOrder(import.meta.glob<Panel>('../**/*.panel.ts', { eager: true, import: 'default' }));
export const VIEWS = inOrder(import.meta.glob<View>('../**/*.view.ts', { eager: true, import: 'default' }));
