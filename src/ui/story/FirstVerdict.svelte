<script lang="ts">
  import type { Session } from '../session/session.svelte';
  import { atStakeIn } from './at-stake';
  import Verdict from './Verdict.svelte';

  const { session }: { session: Session } = $props();
  const [step] = $derived(atStakeIn(session));
</script>

{#if step}<Verdict {session} {step} />{/if}
