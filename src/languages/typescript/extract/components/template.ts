// Records the uses that a template makes: those in its code (./template-code.ts), and its components with their props.
import { pascalCase, camelCase } from 'scule';
import type { Range } from '../../../../common/ranges';
import { call, declared, member, UNKNOWN_VALUE } from '../../../../facts/expressions';
import { Flag, type Expression, type Name, type Reference, type Scope } from '../../../../facts/facts';
import { NO_KNOWLEDGE } from '../../../../facts/narrowings';
import { componentName, EVENTS, PROPS } from '../../names';
import type { Extractor } from '../extractor';
import type { Tag, Template } from './template-code';

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*(?:-\w+)*/gu;

/** What a template sees beside the names of its file. */
interface Surroundings {
  /** Objects whose members are in scope, such as the props. */
  objects: Expression[];
  /** The names that are members of those objects, as far as the file shows them. */
  members?: Scope;
  /** Whether a type checker reads the template. */
  isChecked: boolean;
}

/** Returns the references that the template's code makes. */
export function visitTemplate(
  x: Extractor,
  template: Template,
  { objects, members, isChecked }: Surroundings,
): Reference[] {
  const { facts } = x;
  const { file } = facts;
  const render = facts.declare('function', '', Flag.Value);
  const scope = facts.localScope();
  if (objects.length) scope.wildcards = objects;
  const isKnown = (name: string): boolean => file.scope.names.has(name) || members?.names.has(name) === true;
  const first = file.references.length;
  return facts.within(scope, undefined, () => {
    const frame = { ...x.frame, declaration: render, scope, self: objects[0] ?? x.frame.self };
    facts.narrowings.apart(NO_KNOWLEDGE, () => x.inFrame(frame, () => x.statements.all(template.root)));
    const references = file.references.slice(first);
    for (const reference of isChecked ? references : []) if (reference.role !== 'load') reference.binding = 'checked';

    for (const tag of template.tags) visitTag(x, tag, isKnown);
    for (const { name, at } of template.optionalNames)
      facts.referFromTemplate('value', facts.plainName(name), at, 'optional');
    for (const { name, at } of template.sources) x.loaders.importWhole(name, at);
    for (const range of template.unread) visitUnread(x, range);
    if (template.errors.length)
      facts.blindSpot(
        'syntaxError',
        { start: template.errors[0]! },
        'only partly parsed: there is a syntax error here',
      );
    return references;
  });
}

/** Each word may be a name of the script, and one after a dot may be a member of anything. */
function visitUnread({ facts }: Extractor, [start, end]: Range): void {
  for (const { 0: word, index } of facts.text.slice(start, end).matchAll(WORD)) {
    const at = start + index;
    for (const name of new Set([word, word.replace(/^\$/, ''), pascalCase(word), componentName(pascalCase(word))]))
      facts.referFromTemplate('value', facts.plainName(name), at, 'optional');
    if (facts.text[at - 1] !== '.' || word.includes('-')) continue;
    const access = member(UNKNOWN_VALUE, word);
    if (facts.text[at + word.length] === '(') facts.refer('call', call(access, 'implied'), at);
    else facts.refer('value', access, at);
  }
}

/** A tag is a call of its component. One that the file does not declare may have been registered for all templates. */
function visitTag({ facts }: Extractor, { name, at, props, events }: Tag, isKnown: (name: string) => boolean): void {
  const [root, ...path] = name.split('.') as [string, ...string[]];
  const registered = componentName(pascalCase(root));
  const own = [registered, pascalCase(root), camelCase(root), root].find(isKnown);
  const component = path.reduce<Expression>((object, key) => member(object, key), facts.plainName(own ?? registered));
  const lastAt = at + name.lastIndexOf('.') + 1;
  if (path.length && own) facts.refer('value', facts.plainName(own), at);
  facts.referFromTemplate('call', call(component, 'implied'), lastAt, own ? undefined : 'registered');
  // An attribute that is no prop is passed on or ignored, and so is not an error.
  for (const [holder, list] of [
    [PROPS, props],
    [EVENTS, events],
  ] as const)
    for (const each of list)
      facts.referFromTemplate('value', member(member(component, holder), each.name), each.at, 'optional');
}

/** Makes the file itself the default export, with the props and events that other templates can bind. */
export function exportComponent({ facts }: Extractor, props: Expression[], events: Expression[]): void {
  const { file } = facts;
  const objectOf = (wildcards: Expression[] | undefined): Scope => {
    const members = facts.membersOf(facts.declare('class', '', Flag.Structural));
    members.wildcards = wildcards;
    return members;
  };
  const own = objectOf([UNKNOWN_VALUE]);
  for (const [name, objects] of [
    [PROPS, props],
    [EVENTS, events],
  ] as const)
    facts.declare('variable', name, Flag.Value, own).value = declared(objectOf(objects).owner!);
  file.exports!.names.delete('default');
  const component = facts.declare('variable', 'default', Flag.Value | Flag.Type, file.exports);
  component.symbol = file.symbols[0];
  component.value = declared(own.owner!);
}

export function declaringScopeOf({ name, scope: innermost }: Name): Scope | undefined {
  let scope: Scope | undefined = innermost;
  while (scope && !scope.names.has(name)) scope = scope.parent;
  return scope;
}
