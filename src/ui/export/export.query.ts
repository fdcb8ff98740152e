import { bashScript } from '../../scenario/export/bash';
import { markdownSummary } from '../../scenario/export/markdown';
import { playwrightTest } from '../../scenario/export/playwright';
import type { RunContext } from '../worker/context';

export type ExportFormat = 'markdown' | 'bash' | 'playwright';

export function exportedText({ scenario, run }: RunContext, format: ExportFormat, link: string): string {
  if (format === 'markdown') return markdownSummary(scenario, run, link);
  return format === 'bash' ? bashScript(scenario, run) : playwrightTest(scenario, run);
}
