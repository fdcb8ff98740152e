<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import LayoutGrid from '@lucide/svelte/icons/layout-grid';
  import Link from '@lucide/svelte/icons/link';
  import Moon from '@lucide/svelte/icons/moon';
  import Redo from '@lucide/svelte/icons/redo-2';
  import Sun from '@lucide/svelte/icons/sun';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { tick } from 'svelte';
  import { placeUnder } from '../kit/place';
  import { HOME } from '../session/address.svelte';
  import type { Session } from '../session/session.svelte';
  import { focusSearch } from './keys';
  import { VIEWS } from './registry';
  import { isDark, theme } from './theme';

  const { session }: { session: Session } = $props();
  let menu: HTMLElement;
  let more: HTMLElement;

  function open(id: string): void {
    menu.hidePopover();
    more.focus();
    session.setParam('view', id);
  }

  async function showGallery(): Promise<void> {
    session.setParam('view', undefined);
    await tick();
    focusSearch();
  }
</script>

<header class={{ edited: session.canUndo || session.canRedo }}>
  <a class="brand" href="#scenario={HOME}" aria-label="Machine Playground">
    <img src="./icon.svg" alt="" /><span>Machine Playground</span>
  </a>
  <button class="button quiet" onclick={showGallery}><LayoutGrid /> <span class="word">Scenarios</span></button>
  {#each VIEWS.filter(({ barLabel }) => barLabel) as view (view.id)}
    <button class="button quiet roomy" onclick={() => session.setParam('view', view.id)}>
      <view.icon />
      {view.barLabel}
    </button>
  {/each}
  <span class="gap"></span>
  {#if session.canUndo || session.canRedo}
    <button
      class="button quiet icon"
      aria-label="Undo"
      title="Undo"
      disabled={!session.canUndo}
      onclick={() => session.undo()}
    >
      <Undo />
    </button>
    <button
      class="button quiet icon"
      aria-label="Redo"
      title="Redo"
      disabled={!session.canRedo}
      onclick={() => session.redo()}
    >
      <Redo />
    </button>
  {/if}
  <button class="button" disabled={!session.run} onclick={() => session.setParam('view', 'share')}>
    <Link /> <span class="word">Copy link</span>
  </button>
  <button
    class="button quiet icon"
    aria-label="{isDark() ? 'Light' : 'Dark'} theme"
    title="{isDark() ? 'Light' : 'Dark'} theme"
    onclick={() => theme.set(isDark() ? 'light' : 'dark')}
  >
    {#if isDark()}<Sun />{:else}<Moon />{/if}
  </button>
  <button bind:this={more} class="button quiet" popovertarget="menu">
    <Ellipsis /> <span class="word">More</span>
  </button>
  <nav
    bind:this={menu}
    id="menu"
    class="popover"
    popover
    aria-label="More"
    onbeforetoggle={() => requestAnimationFrame(() => placeUnder(menu, more))}
  >
    {#each ['tools', 'share', 'help'] as group (group)}
      <div>
        {#each VIEWS.filter(({ menu }) => menu === group) as view (view.id)}
          <button onclick={() => open(view.id)}>
            <view.icon />
            <span>
              {view.title}{#if view.hint}<small>{view.hint}</small>{/if}
            </span>
            {#if view.key}<kbd aria-hidden="true">{view.key}</kbd>{/if}
          </button>
        {/each}
      </div>
    {/each}
  </nav>
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 100rem;
    height: 3.25rem;
    margin-inline: auto;
    padding-inline: var(--gutter);
  }

  .brand {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-right: var(--space-3);
    border-radius: var(--radius-small);
    color: inherit;
    font-weight: 700;
    letter-spacing: -0.015em;
    white-space: nowrap;
    text-decoration: none;
  }

  img {
    width: 1.625rem;
    height: 1.625rem;
  }

  .gap {
    flex: 1;
  }

  nav {
    width: min(21rem, 100vw - 1rem);
    max-height: calc(100dvh - 4.5rem);
    padding: var(--space-1);
  }

  nav div:has(button) ~ div:has(button) {
    margin-top: var(--space-1);
    padding-top: var(--space-1);
    border-top: 1px solid var(--border);
  }

  nav button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    padding: 0.4rem var(--space-3);
    border: 0;
    border-radius: var(--radius-small);
    outline-offset: -2px;
    background: none;
    font-size: 0.875rem;
    font-weight: 550;
    line-height: 1.3;
    text-align: left;
    cursor: pointer;
  }

  nav button:hover {
    background: var(--surface-hover);
  }

  nav span {
    flex: 1;
  }

  small,
  kbd {
    display: block;
    color: var(--text-muted);
    font-size: 0.75rem;
    font-weight: 400;
  }

  @media (max-width: 56rem) {
    .roomy {
      display: none;
    }
  }

  @media (max-width: 42rem) {
    header {
      gap: 0;
    }

    .brand {
      margin-right: var(--space-1);
    }

    .word,
    .edited .brand span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }

    .button {
      width: 2.25rem;
      padding: 0;
    }
  }
</style>
