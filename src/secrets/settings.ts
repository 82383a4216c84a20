// Credentials in configuration, by the meaning of their keys.
import type { Range } from '../common/ranges';
import { MAX_DEPTH, parseSettings, readLines, type Format, type Setting } from './formats';
import { DESCRIBES, holdsOnlySecrets, secrecyOfSetting, TABLE_OF_SECRETS, type Secrecy } from './names';
import { isCredential } from './values';

/** A Kubernetes Secret, a kubeconfig, or the key of a Google service account, whatever the file is called. */
const SECRET_DOCUMENT =
  /\bkind["']?: {0,9}["']?(?:Sealed)?Secret\b|\bcurrent-context["']?:|"type": {0,9}"(?:service_account|authorized_user)"/;
const NAMES_ITS_SIBLING = /^(?:name|key|id|\w+(?:Name|Key)|.+-name)$/i;
const HOLDS_THE_VALUE = /^(?:default|.*value)$/i;
/** What is left of a line that holds no value. */
const PUNCTUATION = /^[\s"'{}[\],:=-]*$/;

export function findInSettings(text: string, format: Format): Range[] {
  const parsed = parseSettings(text, format);
  if (!parsed && SECRET_DOCUMENT.test(text)) return allButKeys(text, readLines(text));
  const found: Range[] = [];
  const textOf = (setting: Setting | undefined): string => (setting?.value ? text.slice(...setting.value) : '');

  /** `name` is the key that gives the value its meaning: its own, its list's, or the value of a `name` beside it. */
  const visit = (setting: Setting, name: string, secrecy: Secrecy | undefined, depth: number): void => {
    const { value, children } = setting;
    if (value && secrecy && isCredential(secrecy, name, textOf(setting))) found.push(value);
    if (depth > MAX_DEPTH) return void valuesIn(setting).forEach((range) => found.push(range));

    const isSecretDocument = children.some(
      (child) => child.value && SECRET_DOCUMENT.test(`${child.key}: ${textOf(child).slice(0, 20)}`),
    );
    const label = textOf(children.find((child) => NAMES_ITS_SIBLING.test(child.key) && child.value));
    const labelSecrecy = secrecyOfSetting(label);
    // `<property name="db.password">x</property>`. An Android `<string>` is a label as a rule.
    if (
      value &&
      labelSecrecy &&
      isCredential(setting.key === 'string' ? 'likely' : labelSecrecy, label, textOf(setting))
    ) {
      found.push(value);
    }
    for (const child of children) {
      const { key } = child;
      if (isSecretDocument && !/^(?:kind|apiVersion)$/.test(key)) {
        const hidden = key === 'metadata' ? child.children.filter((each) => each.key === 'annotations') : [child];
        for (const range of hidden.flatMap(valuesIn)) found.push(range);
      } else if (labelSecrecy && HOLDS_THE_VALUE.test(key)) visit(child, label, labelSecrecy, depth + 1);
      else if (/^(?:value|default|)$/i.test(key)) visit(child, name, secrecy, depth + 1);
      else {
        const isListed = !!child.value && !!secrecy && TABLE_OF_SECRETS.test(name) && !DESCRIBES.test(key);
        const listed = holdsOnlySecrets(name) ? 'certain' : 'likely';
        visit(child, key, isListed ? listed : secrecyOfSetting(key), depth + 1);
      }
    }
  };
  // Lines have no nesting, so each is judged alone.
  for (const setting of parsed ?? readLines(text)) visit(setting, setting.key, secrecyOfSetting(setting.key), 0);
  return found;
}

/** For a file that exists to hold secrets. With no format, as for a private key, it has no keys to show. */
export function findAllValues(text: string, format: Format | undefined): Range[] {
  if (!format) return [[0, text.length]];
  // The last line of an encoded key can look like `name=`.
  const isKey = ({ key, value }: Setting): boolean =>
    !value || !/^=?$/.test(text.slice(...value)) || !/[a-z]/.test(key) || text[value[0] - 1] !== '=';
  return allButKeys(text, parseSettings(text, format) ?? readLines(text).filter(isKey));
}

function withDescendants(settings: readonly Setting[]): Setting[] {
  const all = [...settings];
  for (const { children } of all) for (const child of children) all.push(child);
  return all;
}

function valuesIn(setting: Setting): Range[] {
  return withDescendants([setting]).flatMap(({ value }) => (value ? [value] : []));
}

/** Comments are hidden too, since an old value is often kept in one, and so is every line that was not understood. */
function allButKeys(text: string, settings: readonly Setting[]): Range[] {
  const all = withDescendants(settings);
  const values = all.flatMap(({ value }) => (value ? [value] : []));
  const known = [...values, ...all.flatMap(({ keyRange }) => (keyRange ? [keyRange] : []))].sort(([a], [b]) => a - b);
  const found = [...values];
  let position = 0;
  for (const [start, end] of [...known, [text.length, text.length] as Range]) {
    for (const { 0: rest, index } of text.slice(position, start).matchAll(/.+/g)) {
      if (PUNCTUATION.test(rest) || rest === 'export ') continue;
      const lead = /^["']?\s*/.exec(rest)![0].length;
      found.push([position + index + lead, position + index + rest.length]);
    }
    position = Math.max(position, end);
  }
  return found;
}
