import { download } from '../kit/download';
import type { Session } from '../session/session.svelte';

export function fileStem(title: string | undefined): string {
  return (
    title
      ?.toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 80) ?? 'scenario'
  );
}

export function downloadScenario(title: string | undefined, text: string): void {
  download(`${fileStem(title)}.yaml`, new Blob([text], { type: 'application/yaml' }));
}

/** The document's text with its comments, whether or not it runs. */
export async function downloadDocument({ document: { current }, editor }: Session): Promise<void> {
  downloadScenario(current.scenario.title, current.typed?.text ?? (await editor.writeOut(current)).text);
}
