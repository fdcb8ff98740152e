<!-- The one popover that explains whichever term is clicked, anywhere on the page. -->
<script lang="ts">
  import { placeUnder } from '../kit/place';
  import { GLOSSARY, type Term } from './glossary';

  let popover: HTMLElement;
  let term = $state.raw<Term>();

  function explain({ target }: MouseEvent): void {
    const button = target instanceof Element ? target.closest<HTMLElement>('[data-term]') : null;
    if (!button) return;
    term = GLOSSARY.find(({ name }) => name === button.dataset.term);
    popover.showPopover();
    placeUnder(popover, button);
  }
</script>

<svelte:document onclick={explain} onscroll={() => popover.hidePopover()} />

<div bind:this={popover} popover class="popover definition" role="status">
  <strong>{term?.name}</strong>
  <p>{term?.meaning}</p>
</div>

<style>
  .definition {
    width: min(20rem, 100vw - 1rem);
    padding: var(--space-3) var(--space-4);
    font-size: 0.875rem;
  }
</style>
