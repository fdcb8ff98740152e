import { MediaQuery } from 'svelte/reactivity';
import { Stored } from '../kit/stored.svelte';

/** `light` or `dark`; unset until the reader overrules the system. */
export const theme = new Stored('theme');

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

export function isDark(): boolean {
  return theme.value ? theme.value === 'dark' : systemIsDark.current;
}
