interface Shape {
  /** What a value of this shape looks like. */
  fits: RegExp;
  /** `name` is the plain placeholder of the same number. */
  make(number: number, name: string, value: string): string;
}

function padded(number: number, length: number): string {
  return String(number).padStart(length, '0');
}

/** The first that fits is taken. The addresses are those reserved for examples and benchmarks. */
const SHAPES: readonly Shape[] = [
  { fits: /^\d{12}$/, make: (number) => `9990${padded(number, 8)}` },
  { fits: /^[\d_]+(?:\.\d+)?$/, make: (number) => `9990${padded(number, 5)}` },
  {
    fits: /^\d+(?:\.\d+){3}(?:\/\d\d?)?$/,
    make: (number, _, value) =>
      `198.${18 + (number >> 16)}.${(number >> 8) & 255}.${number & 255}${/\/.*|$/.exec(value)}`,
  },
  {
    fits: /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
    make: (number) => `00000000-0000-4000-8000-${padded(number, 12)}`,
  },
  {
    fits: /^(?:ami|i|sg|subnet|vpc|vol)-[\da-f]{8,}$/,
    make: (number, _, value) => value.replace(/-.*/, `-${padded(number, 17)}`),
  },
  {
    fits: /^arn:aws[a-z-]*:(?:iam|kms|sts|ec2|s3):/,
    make: (_, name, value) => `arn:aws:${value.split(':')[2]}::999000000000:${name}`,
  },
  { fits: /^https?:\/\/\S+$/, make: (_, name, value) => `${value.split(':')[0]}://${name}.example` },
  { fits: /^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$/, make: (_, name) => `${name}@example.com` },
  {
    fits: /^(?=.*[A-Z].*[A-Z]|.*=$)(?:[A-Za-z\d+/]{4}){2,}(?:[A-Za-z\d+/]{2}[A-Za-z\d+/=]=)?$/,
    make: (_, name) => btoa(name),
  },
];

const NAME = String.raw`redacted\d{4,}`;

/** Matches what `SHAPES` and `Placeholders` make, so that a scrubbed text is left as it is. */
export const PLACEHOLDER = [
  String.raw`arn:aws:\w+::999000000000:${NAME}`,
  String.raw`https?://${NAME}\.example`,
  String.raw`${NAME}(?:@example\.com)?`,
  String.raw`cmVkYWN0ZWQ[w-z0-5](?:[MNO][DTjz][AEIMQUYcgk][w-z0-5])+(?:[MNO][AQgw]==)?`,
  String.raw`9990(?:0000\d{4}|\d{5})`,
  String.raw`198\.1[89]\.\d{1,3}\.\d{1,3}`,
  String.raw`00000000-0000-4000-8000-0000\d{8}`,
  String.raw`(?:ami|i|sg|subnet|vpc|vol)-0{9}\d{8}`,
].join('|');

/** Stand-ins of the same shape as their values. They are numbered, since a hash could be reversed by guessing. */
export class Placeholders {
  private readonly given = new Map<string, string>();
  private readonly taken: ReadonlySet<string>;
  private count = 0;

  /** `texts` may hold placeholders already. None of those is given out again. */
  constructor(texts: readonly string[]) {
    this.taken = new Set(texts.flatMap((text) => text.match(new RegExp(PLACEHOLDER, 'g')) ?? []));
  }

  /** What has been replaced, in order. */
  get values(): string[] {
    return [...this.given.keys()];
  }

  for(value: string): string {
    let placeholder = this.given.get(value);
    while (placeholder === undefined || this.taken.has(placeholder.replace(/\/\d+$/, ''))) {
      // Twelve characters are also valid base64, which a short secret may have been.
      const name = `redacted${padded(++this.count, 4)}`;
      placeholder = SHAPES.find(({ fits }) => fits.test(value))?.make(this.count, name, value) ?? name;
      this.given.set(value, placeholder);
    }
    return placeholder;
  }
}
