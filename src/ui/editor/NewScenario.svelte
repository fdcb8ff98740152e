<script lang="ts">
  import { ALL_PLATFORMS, DEFAULT_PLATFORM } from '../../platforms';
  import { OPENSHIFT_RELEASES } from '../../versions/releases';
  import type { Session } from '../session/session.svelte';
  import type { Starter } from './starter';

  const SORTS: Record<Starter['sort'], string> = {
    'machine-api-set': 'A MachineSet in OpenShift (Machine API)',
    'cluster-api-set': 'A MachineSet (Cluster API)',
    deployment: 'A MachineDeployment (Cluster API)',
    pool: 'A NodePool (HyperShift)',
  };

  const { session, close }: { session: Session; close: () => void } = $props();
  const form = $state<Starter>({
    sort: 'machine-api-set',
    name: 'workers',
    replicas: 2,
    platform: DEFAULT_PLATFORM,
    openshift: 'main',
    instanceType: '',
    workload: false,
  });

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { editor } = session;
    const text = await editor.tasks.starterText({ ...form, instanceType: form.instanceType.trim() });
    void editor.open(text);
    close();
  }
</script>

<form {onsubmit}>
  <label class="whole">
    Start with
    <select class="field" bind:value={form.sort}>
      {#each Object.entries(SORTS) as [value, title] (value)}<option {value}>{title}</option>{/each}
    </select>
  </label>
  <label>
    Name
    <input
      class="field"
      required
      maxlength="40"
      pattern="[a-z0-9]([a-z0-9\-]*[a-z0-9])?"
      title="Lower-case letters, digits and hyphens"
      autocapitalize="off"
      bind:value={form.name}
    />
  </label>
  <label>Machines <input class="field" type="number" required min="0" max="1000" bind:value={form.replicas} /></label>
  <label>
    Platform
    <select class="field" bind:value={form.platform}>
      {#each ALL_PLATFORMS as { name, title } (name)}<option value={name}>{title}</option>{/each}
    </select>
  </label>
  <label>
    Instance type
    <input class="field" placeholder="The usual worker" autocapitalize="off" bind:value={form.instanceType} />
  </label>
  <label>
    OpenShift release
    <select class="field" bind:value={form.openshift}>
      {#each OPENSHIFT_RELEASES as release (release)}<option>{release}</option>{/each}
    </select>
  </label>
  <label class="tick"><input type="checkbox" bind:checked={form.workload} /> Run some pods too</label>
  <button class="button primary whole">Create and edit</button>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }

  label {
    display: grid;
    gap: var(--space-1);
    font-size: 0.875rem;
  }

  .field {
    width: 100%;
  }

  .whole {
    grid-column: 1 / -1;
  }

  .tick {
    display: flex;
    align-items: center;
    align-self: end;
    min-height: 2.25rem;
  }
</style>
