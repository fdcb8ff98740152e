import { fail, Failure } from '../failure';
import { compactJson, htmlSafe } from '../serialize';
import { Execution } from './execute';
import { MAIN, parseGoTemplate, type Templates } from './parse';
import { TemplateError } from './tokens';
import { fromJson, quoted, textOf } from './values';

function linesBefore(source: string, { at }: TemplateError): string[] {
  return source.slice(0, at).split('\n');
}

function parsed(source: string): Templates {
  try {
    return parseGoTemplate(source);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const line = linesBefore(source, error).length;
    return fail(`error parsing template ${source}, template: ${MAIN}:${line}: ${error.message}`);
  }
}

/** k8s.io/cli-runtime v0.34, pkg/printers/template.go, GoTemplatePrinter. */
export function goTemplatePrinter(source: string, allowsMissingKeys: boolean): (object: object) => string {
  const templates = parsed(source);
  return (object) => {
    const [execution, value] = [new Execution(templates, allowsMissingKeys), fromJson(object)];
    try {
      execution.run(value);
      return execution.output;
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      const lines = linesBefore(source, error);
      const problem = `template: ${MAIN}:${lines.length}:${lines.at(-1)?.length}: ${error.message}`;
      const debugging =
        `Error executing template: ${problem}. Printing more information for debugging the template:\n` +
        `\ttemplate was:\n\t\t${source}\n\traw data was:\n\t\t${htmlSafe(compactJson(object))}\n` +
        `\tobject given to template engine was:\n\t\t${textOf(value)}\n\n`;
      throw new Failure(
        `error: error executing template ${quoted(source)}: ${problem}`,
        1,
        execution.output + debugging,
      );
    }
  };
}
