import { autoscalerContainer } from '../../controllers/autoscaler/api/deployment';
import { isJsonObject, type JsonObject } from '../../api/merge-patch';
import { isSimulatedFlag } from '../../controllers/autoscaler';
import { versionInTag } from '../../controllers/hypershift';
import { tellingWords } from '../../controllers/kubernetes';
import { ManifestError, readDocuments } from '../../shell/manifests';
import { isKeyKept, useOf, type Use } from './fields';
import { hasHoles, hole, literalsOf, spelled, type Flow, type Sink, type Text } from './flow';
import { termsIn } from './mask';
import { isPlain, isTechnical } from './vocabulary';

const VARIABLE = /\$(?:\{\{?([A-Za-z_]\w*)(?::?[-=]([^}\n]*))?\}\}?|([A-Z_][A-Z\d_]*))/g;
const AMOUNT = /^(?:[-\d.:TZ+]+|(?:[\d.]+[a-zA-Z%]{0,2})+|\[\d+-\d+\])$/;
/** The part of a Template's parameter that is drawn at random, such as `[a-z0-9]{5}`. */
const DRAW = /(\[(?:\\[wdaA]|[a-zA-Z\d]-[a-zA-Z\d]){1,4}\]\{\d{1,3}\})/;
const PUBLIC_RELEASES = 'quay.io/openshift-release-dev/ocp-release registry.ci.openshift.org/ocp/release sha256';

/** A place in an object. Most of a dump is the same few places over again, so each is judged once. */
interface Place {
  path: string;
  sink: Sink;
  children: Map<string, Place>;
}

/** Tells the mask what the simulation reads of manifests and patches. */
export class Documents {
  private readonly root: Place;
  private readonly sinks: Record<Use, Sink>;

  constructor(private readonly flow: Flow) {
    const { mask } = flow;
    const keepIf = (name: string, isKept: (literal: string) => boolean): Sink =>
      flow.literally(name, (literal) => (isKept(literal) ? mask.keep(literal) : mask.conceal(literal)));
    this.sinks = {
      read: flow.read,
      unread: flow.unread,
      term: keepIf('term', (text) => termsIn(text).every(/^[A-Z][a-z]+[A-Z]/.test(text) ? isPlain : isTechnical)),
      amount: keepIf('amount', (text) => AMOUNT.test(text)),
      // The account's part of it goes, as does every term that is not kept.
      providerId: flow.literally('providerId', (id) => {
        for (const term of termsIn(id)) if (/^i-[\da-f]+$/.test(term) || isTechnical(term)) mask.keep(term);
      }),
      release: flow.literally('release', (image) => {
        mask.keep(PUBLIC_RELEASES);
        if (versionInTag(`:${image}`)) mask.keep(/[^:]*$/.exec(image.replace(/@.*/, ''))?.[0] ?? '');
      }),
    };
    this.root = { path: '', sink: flow.unread, children: new Map() };
  }

  /** For YAML or JSON that stands at these keys of an object. */
  at(keys: readonly string[] = []): Sink {
    return this.sinkAt(this.placeAt(keys));
  }

  /** For a single value at these keys. */
  valueAt(keys: readonly string[]): Sink {
    return this.placeAt(keys).sink;
  }

  isRead(keys: readonly string[]): boolean {
    return this.valueAt(keys) !== this.flow.unread;
  }

  /** Of a container. A few of its words decide when a pod ends. */
  commandLine(words: readonly Text[]): void {
    const telling = tellingWords(words.map(spelled).join(' '));
    for (const word of telling) this.flow.mask.search(word);
    const sink = this.flow.literally('command', (literal) => {
      if (/^(?:\/(?:usr\/)?bin\/)?(?:ba)?sh$|^\s*\d+[smhd]?\s*$/.test(literal) && telling.length > 0)
        this.flow.mask.keep(literal);
      else this.flow.mask.conceal(literal);
    });
    for (const word of words) this.flow.send(word, sink);
  }

  autoscalerFlags(words: readonly Text[]): void {
    let isRead = false;
    for (const word of words) {
      const [, name, value = name ? '' : word] = /^--?([a-z][a-z\d-]*)(?:=(.*))?$/s.exec(word) ?? [];
      if (name) this.flow.mask.keep(name);
      if (name) isRead = isSimulatedFlag(name);
      this.flow.send(value, isRead ? this.flow.read : this.flow.unread);
    }
  }

  private placeAt(keys: readonly string[]): Place {
    return keys.reduce((place, key) => this.childOf(place, key), this.root);
  }

  private childOf(parent: Place, key: Text): Place {
    let child = parent.children.get(key);
    if (!child) {
      const path = `${parent.path} ${spelled(key).replace(/\s/g, '_')}`;
      if (isKeyKept(path)) for (const literal of literalsOf(key)) this.flow.mask.keep(literal);
      if (hasHoles(key)) this.flow.fill(key, this.keyUnder(parent));
      child = { path, sink: this.sinks[useOf(path)], children: new Map() };
      parent.children.set(key, child);
    }
    return child;
  }

  private keyUnder(parent: Place): Sink {
    return { name: `key${parent.path}`, take: (key) => void this.childOf(parent, key) };
  }

  private sinkAt(place: Place): Sink {
    return { name: `document${place.path}`, take: (text) => this.parse(text, place) };
  }

  private parse(text: Text, place: Place): void {
    // `envsubst` and `oc process` fill these in.
    const withHoles = text.replace(VARIABLE, (whole, braced?: string, fallback?: string, bare?: string) => {
      if (bare && !this.flow.has(bare)) return whole;
      if (braced && fallback) this.flow.assign(braced, fallback);
      if (braced) this.flow.mask.keep(braced);
      return hole(braced ?? bare ?? '');
    });
    try {
      // A hole on a line of its own stands for whole fields, and is no YAML.
      const lines = withHoles.replace(/^\s*(?:\ue000[^\ue000\n]*\ue000)+\s*$/gm, (holes) => {
        this.flow.fill(holes, this.sinkAt(place));
        return '';
      });
      for (const { value } of readDocuments(lines)) this.walk(value, place);
      for (const [, comment = ''] of lines.matchAll(/^\s*#(.*)/gm)) this.flow.unread.take(comment);
    } catch (error) {
      if (!(error instanceof ManifestError)) throw error;
      this.flow.fill(withHoles, this.sinkAt(place));
      this.skim(withHoles, place);
    }
  }

  /** What does not parse is refused when it runs. Its fields stay legible, so that the user can mend it. */
  private skim(text: Text, place: Place): void {
    for (const line of text.split('\n')) {
      const [, key, value = line] = /^[\s-]*([\w./-]+):(?:\s+(.*)|$)/.exec(line) ?? [];
      if (key) this.walk({ [key]: value === line ? null : value }, key === 'name' ? this.placeAt(['metadata']) : place);
    }
  }

  private walk(value: unknown, place: Place): void {
    if (Array.isArray(value)) for (const item of value) this.walk(item, place);
    else if (isJsonObject(value)) this.walkFields(value, place);
    else if (typeof value === 'number') place.sink.take(String(value));
    else if (typeof value !== 'string') return;
    // A long number in quotes is neither a count nor a duration.
    else if (place.sink === this.sinks.amount && /^\d{7,}$/.test(value)) this.flow.unread.take(value);
    else if (hasHoles(value) && literalsOf(value).join('') === '' && place.sink === this.flow.unread)
      this.flow.fill(value, this.sinkAt(place));
    else place.sink.take(value);
  }

  private walkFields(object: JsonObject, place: Place): void {
    const { op, path, from, value, command, args, kind, parameters } = object;
    const done: string[] = [];
    if (typeof op === 'string' && typeof path === 'string') {
      if (typeof from === 'string') this.placeAt(keysOfPointer(from));
      this.walk(value, this.placeAt(keysOfPointer(path)));
      done.push('path', 'from', 'value');
    }
    if (place.path.endsWith('ontainers')) {
      const words = [command, args].flatMap((list) => (Array.isArray(list) ? list.map(String) : []));
      if (!this.readAutoscaler(object, words)) this.commandLine(words);
      done.push('command', 'args');
    }
    if (kind === 'Template' && Array.isArray(parameters)) {
      for (const parameter of parameters.filter(isJsonObject)) this.readParameter(parameter);
      done.push('parameters');
    }
    if (kind === 'PriorityClass') this.flow.mask.keep(String(Number(value)));
    for (const key in object) {
      const child = this.childOf(place, key);
      if (!done.includes(key)) this.walk(object[key], child);
    }
  }

  /** Its value is judged by where the Template puts it. */
  private readParameter({ name, value, from, generate, required, ...prose }: JsonObject): void {
    const { flow } = this;
    flow.mask.keep('parameters objects name value from generate expression required description displayName');
    if (/^\w+$/.test(String(name))) flow.mask.keep(String(name));
    flow.assign(String(name), String(value ?? ''));
    for (const part of String(from ?? '').split(DRAW))
      if (DRAW.test(part)) flow.mask.keep(part);
      else flow.assign(String(name), part);
    for (const text of Object.values(prose)) flow.unread.take(String(text));
  }

  private readAutoscaler(container: JsonObject, [program = '', ...flags]: Text[]): boolean {
    const spec = { template: { spec: { containers: [{ ...container, command: [program] }] } } };
    const found = autoscalerContainer({ spec });
    if (!found) return false;
    this.flow.mask.keep('cluster-autoscaler');
    this.autoscalerFlags(flags);
    for (const variable of Array.isArray(found.env) ? found.env : [])
      if (/^CAPI_(?:GROUP|SCALE_ZERO_DEFAULT_ARCH)$/.test(variable?.name))
        this.flow.read.take(`${variable.name} ${variable.value}`);
    return true;
  }
}

function keysOfPointer(pointer: Text): string[] {
  const keys = pointer.split('/').filter((key) => !/^(?:\d*|-)$/.test(key));
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}
