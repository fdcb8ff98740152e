import { quoted } from '../../shell/typing';

// PowerShell and cmd, as bash says the same.

function grepFor(options: string, patterns: readonly string[]): string {
  return [
    '| grep',
    ...(options ? [`-${options}`] : []),
    ...patterns.flatMap((one) => (patterns.length > 1 ? ['-e', quoted(one)] : quoted(one))),
  ].join(' ');
}

/** Words in one argument are alternatives, unless it follows `/c:`. */
function findstr(_: string, switches: string, whole: string | undefined, pattern: string): string {
  const options = (switches.toLowerCase().match(/(?<=\/)[iv]\b/g) ?? []).join('');
  const bare = pattern.replace(/^"|"$/g, '');
  return grepFor(options, whole ? [bare] : bare.split(' '));
}

function selectString(_: string, words: string): string {
  const patterns = words.replace(/(?<=\s)-\w+/g, '').match(/'[^']*'|"[^"]*"|[^\s,]+/g) ?? [];
  return grepFor(
    `iE${/-NotMatch/i.test(words) ? 'v' : ''}`,
    patterns.map((one) => one.replace(/^['"]|['"]$/g, '')),
  );
}

/** The first line of a command. One of bash's own comes back as it was. */
export function asBash(line: string): string {
  return (
    line
      .replace(
        /^(?:Start-Sleep|sleep(?= +-))(?: +-(S|M)\w*)? +(\d+)$/i,
        (_, unit: string | undefined, amount: string) =>
          `sleep ${/m/i.test(unit ?? '') ? Number(amount) / 1000 : amount}`,
      )
      .replace(/^timeout \/t (\d+).*$/i, 'sleep $1')
      .replace(/^(?:Get-Content|gc|type) (?=\S+(?: *\||$))/i, 'cat ')
      .replace(/^(?:\$env:|set )([A-Za-z_]\w*) *= */i, 'export $1=')
      .replace(
        /^\$([A-Za-z_]\w*) *= *(?=\S)(.*)$/,
        (_, name: string, value: string) => `${name}=${/^(?:oc|kubectl)\b/.test(value) ? `$(${value})` : value}`,
      )
      .replace(/\$env:(?=\w)/gi, '$')
      .replace(/\| *findstr(?:\.exe)?((?: +\/[a-bd-z])*) +(\/c:)?("[^"]*"|[^\s|]+)/gi, findstr)
      .replace(/\| *(?:Select-String|sls)( [^|]*[^|\s])/gi, selectString)
      .replace(
        /\| *Select(?:-Object)? +-(First|Last) +(\d+)/gi,
        (_, end: string, lines: string) => `| ${/f/i.test(end[0] ?? '') ? 'head' : 'tail'} -${lines}`,
      )
      .replace(/\| *Out-File(?: +-(?:Encoding \S+|FilePath))* /i, '> ')
      .replace(/(?<=[\s=])(?:[A-Z]:|\.{1,2}|\w+)(?:\\[\w.-]+)+\.(?:ya?ml|json)\b/g, (path) => path.replace(/^.*\\/, ''))
      // Windows PowerShell needs the quotes of JSON escaped, even inside single ones.
      .replace(/'[{[]+ *\\"[^']*'/g, (json) => json.replaceAll('\\"', '"'))
  );
}
