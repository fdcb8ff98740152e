<script lang="ts">
  import { GALLERY } from '../gallery/entries';
  import { markFinished } from '../course/progress';
  import { tickTasks } from '../course/ticking';
  import { saveEachChange } from '../drafts/autosave.svelte';
  import Gallery from '../gallery/Gallery.svelte';
  import { allowDrop, dropOnPage } from '../import/drop';
  import Dialog from '../kit/Dialog.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Definition from '../prose/Definition.svelte';
  import { Address, HOME } from '../session/address.svelte';
  import { Session } from '../session/session.svelte';
  import Heading from './Heading.svelte';
  import { handleKey } from './keys';
  import Messages from './Messages.svelte';
  import { VIEWS } from './registry';
  import { theme } from './theme';
  import TopBar from './TopBar.svelte';
  import Workspace from './Workspace.svelte';

  const session = new Session();
  const address = new Address(session, () => {
    scrollTo(0, 0);
    document.querySelector('h1')?.focus({ preventScroll: true });
  });
  saveEachChange(session);
  session.editor.readWhenQuiet();
  tickTasks(session);
  const named = $derived(VIEWS.find(({ id }) => id === session.params.view));
  const dialog = $derived(named?.shape.endsWith('dialog') ? named : undefined);
  const unopened = $derived(session.failure !== undefined && !session.run);
  const page = $derived(unopened ? undefined : VIEWS.find(({ id }) => id === session.pageView));
  $effect.pre(() => {
    if (!dialog && session.pageView !== named?.id) session.pageView = named?.id;
  });
  const closePage = (): void => session.setParam('view', undefined);
  const closeDialog = (): void => session.setParam('view', session.pageView);

  // The first paint comes long before the worker has read the link, so it goes by what is plain to see in it.
  const glimpse = new URLSearchParams(location.hash.slice(1) || { scenario: HOME });
  const linked = glimpse.get('scenario');
  session.setParam('view', VIEWS.find(({ id, shape }) => id === glimpse.get('view') && shape === 'bare')?.id);
  const entry = $derived(
    GALLERY.find(({ name, title }) => (session.run ? title === session.scenario.title : name === linked)),
  );

  /** The stage gives up this much, so that neither a message nor a long heading pushes the tabs out of the window. */
  let [messagesHeight, headingHeight] = $state([0, 0]);

  const root = document.documentElement;
  function setOnRoot(name: string, value: string | undefined): void {
    if (value === undefined) root.removeAttribute(name);
    else root.setAttribute(name, value);
  }
  $effect(() => setOnRoot('data-playhead', String(session.moment.atMs)));
  const busy = $derived(
    address.opening || session.follower.leaving || session.behind || session.runner.computing || session.turn.awaited,
  );
  $effect(() => setOnRoot('data-trace-hash', busy ? undefined : session.run?.traceHash));
  $effect(() => setOnRoot('data-theme', theme.value));
  $effect(() => {
    if (entry && session.player.atEnd) markFinished(entry.name);
  });
</script>

<svelte:window
  ondragover={allowDrop}
  ondrop={(event) => dropOnPage(event, session)}
  onkeydown={(event) => handleKey(event, session)}
/>
<svelte:head>
  <title>{session.scenario.title ? `${session.scenario.title} · ` : ''}Machine Playground</title>
</svelte:head>

{#if page?.shape !== 'bare'}<TopBar {session} />{/if}
<main class={page?.shape} style:--above="{messagesHeight + (page ? 0 : headingHeight)}px">
  <div class="messages" bind:clientHeight={messagesHeight}><Messages {session} {address} /></div>
  {#if page}
    <Lazy load={page.load} props={{ session, close: closePage }} />
  {:else}
    {#if session.run || !session.failure}
      <div bind:clientHeight={headingHeight}><Heading {session} {entry} /></div>
      <Workspace {session} {entry} />
    {/if}
    <Gallery current={entry} />
  {/if}
</main>
{#if dialog}
  {#key dialog}
    <Dialog title={dialog.title} wide={dialog.shape === 'wide-dialog'} close={closeDialog}>
      <Lazy load={dialog.load} props={{ session, close: closeDialog }} />
    </Dialog>
  {/key}
{/if}
<Definition />

<style>
  .messages {
    display: flow-root;
  }

  main:not(.bare) {
    max-width: 100rem;
    margin-inline: auto;
    padding: 0 var(--gutter) var(--space-6);
  }
</style>
