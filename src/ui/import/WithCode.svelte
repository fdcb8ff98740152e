<!-- A sentence whose backticks mark code. Nothing else in it is markup. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, place (place)}
  {#if place % 2}<code>{part}</code>{:else}{part}{/if}
{/each}
