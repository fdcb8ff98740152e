<!-- What a search found, and the ways to take it along. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Play from '@lucide/svelte/icons/play';
  import { actionOf } from '../../explore/search/disturbance';
  import type { Exhibit, Failure } from '../../explore/search/exhibit';
  import { downloadScenario, fileStem } from '../drafts/file';
  import CopyField from '../kit/CopyField.svelte';
  import { download } from '../kit/download';
  import Prose from '../prose/Prose.svelte';
  import type { Session } from '../session/session.svelte';
  import { publicLink } from '../share/base.svelte';
  import Reach from '../share/Reach.svelte';
  import ShareWarnings from '../share/ShareWarnings.svelte';
  import { wantedText } from './wanted-text';
  import Shrinking from './Shrinking.svelte';

  interface Props {
    session: Session;
    found: Failure & Exhibit;
    shrinking: readonly Failure[];
    open: (found: Failure & Exhibit) => void;
  }

  const { session, found, shrinking, open }: Props = $props();
  const { scenario, broken } = $derived(found);
  const wanted = $derived(wantedText(scenario.steps?.[broken.index] ?? {}));
  const output = $derived((broken.stdout + broken.stderr).trim().slice(0, 400) || 'no output');
</script>

<dl>
  {#each found.disturbances.map(actionOf) as { at, run, say = '' }, index (index)}
    <dt>At {at}</dt>
    <dd>
      <code class="command">{run}</code>
      <div class="muted"><Prose {session} text={say} earlier={true} /></div>
    </dd>
  {/each}
  <dt>Asked</dt>
  <dd><code>{broken.command.trim()}</code></dd>
  {#if wanted !== undefined}
    <dt>Wanted</dt>
    <dd><code>{wanted}</code></dd>
  {/if}
  <dt>{wanted === undefined ? 'Seen' : 'Got'}</dt>
  <dd><code>{output}</code></dd>
</dl>
<div class="offers">
  <button class="button primary" onclick={() => open(found)}><Play /> Open it here</button>
  <button class="button" onclick={() => download(`${fileStem(scenario.title)}.spec.ts`, new Blob([found.test]))}>
    <Download /> Playwright test
  </button>
  <button class="button" onclick={() => downloadScenario(scenario.title, found.yaml)}>
    <Download /> Scenario file
  </button>
</div>
<CopyField label="Link" text={publicLink(found.fragment)} />
<ShareWarnings {session} />
<Reach />
{#if shrinking.length > 1}
  <h3 class="eyebrow">How it was shrunk</h3>
  <Shrinking failures={shrinking} />
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: var(--space-2) var(--space-4);
    margin: 0;
  }

  dt {
    color: var(--text-muted);
    font-size: var(--text-small);
    font-weight: 600;
  }

  dd {
    margin: 0;
  }

  code {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .command {
    font-weight: 600;
  }

  .offers {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  h3 {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
