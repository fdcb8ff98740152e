import { defineCommand, type CustomCommand, type ExecResult } from 'just-bash/browser';

export const EXIT_WITH = '__exit_with';
export const COMPARE = '__compare';
export const OPERANDS = '__operands';
export const COMPARISONS: Record<string, string> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};

/** The commands that a corrected tree calls. */
export const HELPERS: CustomCommand[] = [
  defineCommand(EXIT_WITH, async ([status]) => ({ stdout: '', stderr: '', exitCode: Number(status) })),
  // just-bash takes a missing left operand for 0.
  defineCommand(OPERANDS, async ([sum = '']) => {
    const missing = /(^|[(]|&&|\|\|)\s*([*/%<>=]|!=)/.test(sum);
    return {
      stdout: '',
      stderr: missing ? `bash: ${sum}: syntax error: operand expected\n` : '',
      exitCode: Number(missing),
    };
  }),
  // It prints something if the comparison holds. Arithmetic refuses `5m` and `1 2`, which just-bash's `[[` lets through.
  defineCommand(COMPARE, async ([left = '', operator = '', right = ''], { exec, env, cwd }): Promise<ExecResult> => {
    const operands = { __left: left, __right: right };
    const line = `echo $((__left ${COMPARISONS[operator]} __right))`;
    const result = await exec?.(line, { cwd, env: { ...Object.fromEntries(env), ...operands } });
    return { stdout: result?.stdout === '1\n' ? 'true' : '', stderr: result?.stderr ?? '', exitCode: 0 };
  }),
];
