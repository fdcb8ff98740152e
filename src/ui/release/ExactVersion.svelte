<!-- One field for every component, since their numbers do not overlap. -->
<script lang="ts">
  import { tagsOf } from '../../versions/build';
  import { COMPONENTS, minorOf, rankOf, refusalOf, type Versions } from '../../versions/releases';

  interface Props {
    /** What runs now. Its branches' patch releases are suggested. */
    versions: Required<Versions>;
    choose: (component: keyof Versions, version: string) => void;
  }

  const { versions, choose }: Props = $props();
  const id = $props.id();
  let text = $state('');
  let refusal = $state<string>();

  function componentOf(version: string): keyof Versions {
    if (!(rankOf(version) < rankOf('2.0'))) return 'openshift';
    return rankOf(version) < rankOf('1.20') ? 'capi' : 'autoscaler';
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    // As it is pasted: in quotes, or as the tag of a release image.
    const version = text.replace(/["'`\s]|.*:/g, '');
    const component = componentOf(version);
    refusal = refusalOf(component, version);
    if (refusal) return;
    text = '';
    choose(component, version);
  }
</script>

<form onsubmit={submit}>
  <label class="eyebrow" for="{id}-field">Patch release or nightly</label>
  <input
    id="{id}-field"
    class="field"
    list="{id}-tags"
    placeholder="4.14.10, 1.10.3 or 4.15.0-0.nightly-2023-11-16-173006"
    autocomplete="off"
    spellcheck="false"
    required
    aria-invalid={!!refusal}
    bind:value={text}
    oninput={() => (refusal = undefined)}
  />
  <button class="button">Use it</button>
  <datalist id="{id}-tags">
    {#each COMPONENTS as { component, title } (component)}
      {#each tagsOf(component, minorOf(versions[component])).toReversed() as tag (tag)}
        <option value={tag} label={title}></option>
      {/each}
    {/each}
  </datalist>
  {#if refusal}<p class="callout alarm" role="alert">{refusal}.</p>{/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-1) var(--space-2);
  }

  label,
  p {
    grid-column: 1 / -1;
    overflow-wrap: anywhere;
  }
</style>
