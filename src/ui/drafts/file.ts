import { download } from '../kit/download';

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
