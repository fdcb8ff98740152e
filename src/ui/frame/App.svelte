<script lang="ts">
  import type { Component } from 'svelte';
  import Dialog from '../kit/Dialog.svelte';
  import Lazy from '../kit/Lazy.svelte';
  import Transport from '../player/Transport.svelte';
  import type * as linkTasks from '../session/link.task';
  import { Session } from '../session/session.svelte';
  import { PANELS, VIEWS } from './registry';

  const [loadStage] = Object.values(
    import.meta.glob<{ default: Component<{ session: Session }> }>('../stage/Stage.svelte'),
  );
  const session = new Session();
  const view = $derived(VIEWS.find(({ id }) => id === session.params.view));
  const close = (): void => session.setParam('view', undefined);

  session
    .tasks<typeof linkTasks>()
    .readLink(location.hash || '#scenario=rolling-update')
    .then(async (link) => {
      await session.open(link, link.playheadMs);
      session.params = link.extra ?? {};
    })
    .catch((error) => session.fail('This link could not be opened', error));
</script>

<main data-playhead={session.moment.atMs} data-trace-hash={session.run?.traceHash}>
  <h1>{session.scenario.title}</h1>
  {#each session.failure?.problems ?? [] as { message } (message)}<p class="callout alarm">{message}</p>{/each}
  {#each VIEWS as { id, title } (id)}<button class="button" onclick={() => session.setParam('view', id)}>
      {title}
    </button>{/each}
  {#if view?.shape === 'page' || view?.shape === 'bare'}
    <Lazy load={view.load} props={{ session, close }} />
  {:else if session.run}
    <div class="card">
      <div class="stage">
        {#if loadStage}<Lazy load={loadStage} props={{ session }} />{/if}
      </div>
      <Transport {session} />
    </div>
    {#each PANELS as panel (panel.id)}
      <button class="button" onclick={() => session.setParam(panel.place, panel.id)}>{panel.title}</button>
    {/each}
    {#each PANELS.filter(({ id, place }) => session.params[place] === id) as panel (panel.id)}
      <div class="card {panel.place}"><Lazy load={panel.load} props={{ session }} /></div>
    {/each}
    {#if view}<Dialog title={view.title} {close}><Lazy load={view.load} props={{ session, close }} /></Dialog>{/if}
  {/if}
</main>

<style>
  main {
    padding: var(--space-5);
  }
  .stage {
    height: 24rem;
  }
  .side {
    width: 25rem;
  }
</style>
