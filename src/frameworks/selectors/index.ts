// Selectors say where a rule finds a value, and this module evaluates them at one site.
//
//   arg0         a positional argument         self, class  the annotated declaration, and the class that has it
//   arg1...      it and those after it         value        the value of the variable
//   prefix=      a keyword argument            item         the record that `each` has come to
//   receiver     what stands before the dot    member       the last name of the API path, as a text
//   GET          that text                     unknown      a value that is not known
//   path         the part of the file's path that a `file` rule marks, as a text. ../triggers/files.ts has the others of such a rule
//   dashedName, qualifiedName    the declaration's name as `drop-all`, or after the dotted path of its module
//   'v1'         any text                      result       the call itself
//   given:name   the arguments and type arguments of all later calls of that name in the chain
//   before:name  the arguments of all earlier calls of that name. `all:name` has those of both
//   chain:name   the call of that name in the same chain of calls. `.args` after a call is all its arguments
//   call:name    the calls of that method which the class makes on itself
//   annotations  the workspace's own annotations of the declaration and of its parameters
//   typeFields   the fields and the constructor of the class that is the declaration's written type
//
// ../annotations/selectors.ts has those for other annotations and for written types. ./application-settings.ts has
// `setting:name`, and ./derived-values.ts has the names after a dot that work a value out, such as `.eachEntry`.
//
// `.name` after any of them reads an entry of a record, a field of a class or an argument of a call,
// `.receiver` is what stands before a dot, `.outsideName` the last name of what the workspace does not declare, as a text,
// and `a|b` is the first of the two that is written. The selectors
// `list`, `own`, `block` and `shared:name` stand only for routers (../routing/context.ts), and `enclosing`, the symbol around a call,
// stands only in `wraps`.
import { remember } from '../../common/collections';
import { declared, lastNameOf, UNKNOWN_VALUE } from '../../facts/expressions';
import {
  Flag,
  type Annotation,
  type Call,
  type Declaration,
  type Expression,
  type Reference,
  type SymbolFacts,
} from '../../facts/facts';
import { annotationsAround } from '../../facts/scopes';
import type { Channel } from '../../graph/rows';
import type { ApiPaths } from '../../linker/api-paths';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import type { KnownText, Literals } from '../../linker/literals';
import { Entry } from '../../linker/tracking/outline';
import type { CompiledRule, Model } from '../model';
import { lastName } from '../patterns';
import { callInChain, givenBefore, givenInChain } from './chains';
import { selectDeclared } from '../annotations/selectors';
import { settingOf } from './application-settings';
import { membersOf } from '../classes';
import { nameOf } from './declared-names';
import { DERIVATIONS } from './derived-values';
import { keysOf } from '../keys';
import { callsWorkspace, namedBy } from '../declarations';
import { ANY_METHOD, type Keys } from '../rows';
import { pathsOnInterface } from '../routing/interfaces';
import type { Rule } from '../schema';

/** A rule, with the code that triggered it. */
export interface Match {
  rule: Rule;
  call?: Call;
  /** The call as it stands in the file. It differs from `call` where that is for one record of a table (../triggers/tables.ts). */
  written?: Call;
  /** The last name of the API path that matched. */
  member?: string;
  /** The declaration that bears the annotation, or the variable. */
  declaration?: Declaration;
  /** The declaration on which the annotation is written. It differs from `declaration` where that inherits the annotation. */
  bearer?: Declaration;
  /** For a rule that is matched class by class: that class, and then the types that it inherits annotations from. */
  supertypes?: readonly Declaration[];
  item?: Expression;
  /** The call is made on a parameter without a written type, so it counts only if a router is passed to that. */
  ifBound?: true;
  /** The file may have the export that a `file` rule names, through a wildcard that leads to outside code. */
  isPossible?: true;
  /** The part of the file's path that the pattern of a `file` rule marks. */
  path?: string;
  /** Evaluates the selectors that only a `file` rule has. */
  inFile?: (start: string) => readonly Expression[] | undefined;
}

/** Where a row is written. Without a `channel`, it goes to the framework's. */
export type RowSite = Pick<Reference, 'at'> & { from: SymbolFacts; channel?: Channel };

/** No record has this key, so only a record that is known in full says that it lacks it. */
const ABSENT_KEY = '\0';
const METHOD_CONSTANT = /^(?:Method)?(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT)$/i;

/** `arg1.options.path` starts at `arg1`, and then reads two fields. */
interface Alternative {
  start: string;
  fields: string[];
}

const parsedSelectors = new Map<string, Alternative[]>();

function alternativesIn(selector: string): Alternative[] {
  return remember(parsedSelectors, selector, () =>
    selector.split('|').map((alternative) => {
      const [, start, fields] = /^(.*?)((?:(?<!\.)\.\w+)*)$/.exec(alternative)!;
      return { start: start!, fields: fields!.split('.').slice(1) };
    }),
  );
}

/** Reads one file's code by the rules of one framework. */
export class Reader {
  constructor(
    readonly inference: Inference,
    readonly paths: ApiPaths,
    readonly literals: Literals,
    readonly model: Model,
  ) {}

  matchCall(call: Call): Match[] {
    const { callee } = call;
    const paths = this.paths.ofCallee(call);
    if (!paths.length && callee.kind === 'name') {
      // In `({ fetch }) => fetch(url)`, the name is a member of a value that is not traced. It has no receiver to route by.
      const value = namedBy(callee, this.inference)?.value;
      const rules = this.model.calls.filter(({ rule }) => rule.requests);
      return value?.kind === 'member' ? this.match(rules, [`?.${value.name}`], call) : [];
    }
    const onInterface = paths.length ? [] : pathsOnInterface(call, this);
    if (onInterface.length)
      return this.match(this.model.calls, onInterface, call).map((match) => ({ ...match, ifBound: true }));
    // Where all types are written, a method that is bound to the workspace's is no library's.
    const isOurs = (): boolean => this.inference.traits.declaresAllTypes && callsWorkspace(call, this.inference);
    const isUntraced = !paths.length && callee.kind === 'member' && !isOurs();
    return this.match(this.model.calls, isUntraced ? [`?.${callee.name}`] : paths, call);
  }

  /** The matches of the rules that have this action. No path is traced if the framework has none. */
  matchAnnotation(annotation: Annotation, action: keyof Rule): Match[] {
    const rules = this.model.annotations.filter(({ rule }) => rule[action]);
    return rules.length ? this.match(rules, this.paths.ofAnnotation(annotation), annotation.call) : [];
  }

  match(rules: readonly CompiledRule[], paths: readonly string[], call: Call): Match[] {
    const plain = paths.map((path) => this.model.withoutChains(path));
    const assumed = paths.every((path) => path.startsWith('?')) ? this.pathOnParameter(call) : undefined;
    return rules.flatMap(({ rule, matches }): Match | [] => {
      const path = plain.find(matches);
      if (path !== undefined) return { rule, call, member: lastName(path) };
      return assumed && matches(assumed.path)
        ? { rule, call, member: lastName(assumed.path), ifBound: assumed.ifBound }
        : [];
    });
  }

  /** Empty if nothing is written there. */
  select(selector: string | undefined, match: Match): readonly Expression[] {
    return this.firstWritten(selector, match, (values) => values).map((value) => this.orItsClass(value));
  }

  /** Like `select`, with each list replaced by its items. */
  selectItems(selector: string | undefined, match: Match): Expression[] {
    return this.select(selector, match)
      .flatMap((value) => this.itemsOrItself(value))
      .map((value) => this.orItsClass(value));
  }

  /** A record is no text: in `@Controller({ host })`, nothing is written for `arg0`. */
  texts(selector: string | undefined, match: Match): KnownText[] {
    const values = this.firstWritten(selector, match, (all) => all.filter((value) => !this.isRecord(value)));
    return values.flatMap((value) => this.itemsOrItself(value)).flatMap((value) => this.literals.textsOf(value));
  }

  /** The texts that are known in full. */
  words(selector: string | undefined, match: Match): string[] {
    return wholeTexts(this.texts(selector, match));
  }

  /** Undefined if nothing is written there. */
  keys(selector: string | undefined, match: Match): Keys | undefined {
    const texts = this.texts(selector, match);
    if (!texts.length) return undefined;
    const syntax = match.rule.syntax ?? this.model.framework.syntax;
    const all = keysOf(texts, syntax);
    const [list, ...others] = all.isDefault ? this.select(selector, match) : [];
    if (list?.kind !== 'list' || others.length) return all;
    // Each item of a list holds, so one that is known in full is no default for one that is not.
    const each = this.literals.itemsOf(list).map((item) => keysOf(this.literals.textsOf(item), syntax));
    const keys = [...new Set(each.flatMap((some) => some.keys))];
    return each.some(({ isDefault }) => isDefault) ? { keys, isDefault: true } : { keys };
  }

  methods(selector: string | undefined, match: Match): string[] {
    const items = this.selectItems(selector, match);
    const constants = items.map((value) => this.methodNamedBy(value));
    const texts = constants.some(Boolean)
      ? items.flatMap((item, index) => (constants[index] ? [[constants[index]]] : this.literals.textsOf(item)))
      : this.texts(selector, match);
    // A pattern such as `GET /items` starts with its method.
    const words = texts.map((text) => /^[A-Z]+(?=\s)/.exec(text[0] ?? '')?.slice(0, 1) ?? text);
    const methods = wholeTexts(words).map((word) => word.toUpperCase());
    const isKnown =
      methods.length > 0 &&
      methods.length === texts.length &&
      methods.every((method) => /^[A-Z-]+$/.test(method) && method !== 'ALL');
    return isKnown ? [...new Set(methods)] : [ANY_METHOD];
  }

  /** The method of HTTP that an outside constant is named after: `RequestMethod.GET`, `HttpMethod.Get`, `http.MethodGet`. */
  methodNamedBy(value: Expression): string | undefined {
    if (value.kind !== 'name' && value.kind !== 'member') return undefined;
    const name = METHOD_CONSTANT.exec(value.name)?.[1];
    return name && !namedBy(value, this.inference) ? name.toUpperCase() : undefined;
  }

  isRecord(value: Expression): boolean {
    return !this.literals.entryOf(value, ABSENT_KEY).length;
  }

  isText(value: Expression): boolean {
    return this.literals.textsOf(value).some((text) => text.length !== 1 || text[0] !== undefined);
  }

  isList(value: Expression): boolean {
    const items = this.literals.itemsOf(value);
    return !items.length || items.some((item) => item !== UNKNOWN_VALUE);
  }

  /** The items of a list, or else the value itself. */
  itemsOrItself(value: Expression): readonly Expression[] {
    return this.isList(value) ? this.literals.itemsOf(value) : [value];
  }

  /** A class literal stands for its class, as the name of a class does in a language where classes are values. */
  private orItsClass(value: Expression): Expression {
    return this.inference.rules.types.classNamedBy?.(value) ?? value;
  }

  private firstWritten(
    selector: string | undefined,
    match: Match,
    keep: (values: readonly Expression[]) => readonly Expression[],
  ): readonly Expression[] {
    for (const { start, fields } of selector === undefined ? [] : alternativesIn(selector)) {
      const name = match.declaration && nameOf(start, match.declaration, this.inference);
      const own = name ? [name] : this.ofDeclaration(start, match);
      let found = own ?? match.inFile?.(start) ?? inMatch(start, match);
      for (const field of fields) found = found.flatMap((value) => this.entryOf(value, field));
      const values = keep(found);
      if (values.length) return values;
    }
    return [];
  }

  /** The API path that a chain of calls on a parameter has if that parameter is a router. */
  private pathOnParameter({ callee }: Call): { path: string; ifBound?: true } | undefined {
    const { parameters } = this.model.framework;
    if (!parameters || callee.kind !== 'member') return undefined;
    let [start, steps]: [Expression, string] = [callee, ''];
    while (start.kind === 'member' || start.kind === 'call')
      [start, steps] = start.kind === 'call' ? [start.callee, `()${steps}`] : [start.object, `.${start.name}${steps}`];
    // A language may bind a parameter to a local variable.
    if (start.kind === 'declared' && start.declaration.value?.kind === 'declared') start = start.declaration.value;
    else if (start.kind !== 'name') return undefined;
    const [declaration] = declarationsOf(this.inference.names.resolve(start, Flag.Value).matches);
    if (declaration?.kind !== 'parameter' || declaration.flags & Flag.Receiver) return undefined;
    const path = this.model.withoutChains(parameters.path + steps);
    return declaration.name === parameters.certainName ? { path } : { path, ifBound: true };
  }

  private ofDeclaration(start: string, match: Match): Expression[] | undefined {
    const [, side, name = ''] = /^(given|before|all):(\w+)$/.exec(start) ?? [];
    const call = match.written ?? match.call;
    if (side && !call) return [];
    if (side)
      return [
        ...(side === 'given' ? [] : givenBefore(name, call!)),
        ...(side === 'before' ? [] : givenInChain(name, call!, this.inference)),
      ];
    if (start.startsWith('chain:'))
      return [(match.call && callInChain(start.slice('chain:'.length), match.call, this.inference)) ?? []].flat();
    if (start.startsWith('call:') && !match.inFile) return this.callsInClass(start.slice('call:'.length), match);
    if (start === 'annotations') return this.ownAnnotations(match);
    if (start.startsWith('setting:'))
      return settingOf(start.slice('setting:'.length), this.model.framework, this.inference);
    return start === 'typeFields' ? this.fieldsOfType(match) : selectDeclared(start, match, this);
  }

  private callsInClass(name: string, { declaration }: Match): Expression[] {
    const isOnSelf = (value: Expression): boolean =>
      value.kind === 'call' && value.callee.kind === 'member' ? isOnSelf(value.callee.object) : value.kind === 'self';
    return this.inference.file.references.flatMap(({ from, expression: call }) =>
      from.parent === declaration?.symbol && call.kind === 'call' && lastNameOf(call.callee) === name && isOnSelf(call)
        ? call
        : [],
    );
  }

  private fieldsOfType({ declaration }: Match): Expression[] {
    const { inference } = this;
    const type = declaration?.type;
    const matches = type ? inference.names.resolve(type.kind === 'applied' ? type.base : type, Flag.Type).matches : [];
    return declarationsOf(matches)
      .filter((each) => nodeOf(each)?.kind === 'class')
      .flatMap((shape) => membersOf(shape, inference))
      .filter(({ kind, flags }) => (kind === 'variable' && !(flags & Flag.Static)) || flags & Flag.Constructor)
      .map(declared);
  }

  private ownAnnotations({ declaration }: Match): Call[] {
    const calls = declaration?.symbol ? annotationsAround(declaration.symbol).map(({ call }) => call) : [];
    return calls.filter(({ callee }) => declarationsOf(this.inference.names.resolve(callee, -1).matches).some(nodeOf));
  }

  private entryOf(value: Expression, field: string): readonly Expression[] {
    if (field === 'args' && value.kind === 'call') return value.args;
    if (value.kind === 'call' && field === 'receiver')
      return value.callee.kind === 'member' ? [value.callee.object] : [];
    if (value.kind === 'member' && field === 'receiver') return [value.object];
    const derive = DERIVATIONS.get(field);
    if (derive) return derive(value, this);
    if (field === 'outsideName') {
      const isOutside = (value.kind === 'name' || value.kind === 'member') && !namedBy(value, this.inference);
      return isOutside ? [{ kind: 'text', text: value.name }] : [];
    }
    // An annotation has its arguments by name.
    if (value.kind === 'call' && value.form === 'implied' && !/^arg\d$/.test(field))
      return argumentsAt(`${field}=`, value);
    if (/^arg\d$/.test(field)) {
      const named = namedBy(value, this.inference);
      if (named) this.inference.project.read(named.scope.file, Entry.contents);
      const call = named ? (named.initializer ?? named.value) : value;
      return call?.kind === 'call' ? argumentsAt(field, call) : [];
    }
    if (value.kind === 'declared' && value.declaration.symbol?.kind === 'class')
      return this.inference.names.declared(value.declaration.members!, field).map(declared);
    return this.isText(value) || this.isList(value) ? [] : this.literals.entryOf(value, field);
  }
}

export function wholeTexts(texts: readonly KnownText[]): string[] {
  return texts.filter((text) => !text.includes(undefined)).map((text) => text.join(''));
}

/** The selectors that need nothing but the match. */
function inMatch(start: string, { call, member, path, declaration, supertypes, item }: Match): readonly Expression[] {
  const some = (value: Expression | undefined): Expression[] => (value ? [value] : []);
  switch (start) {
    case 'receiver':
      return some(call?.callee.kind === 'member' ? call.callee.object : undefined);
    case 'self':
      return some(declaration && declared(declaration));
    case 'class': {
      const owner = supertypes?.[0] ?? declaration?.scope.owner;
      return some(owner && declared(owner));
    }
    case 'value':
      return some(declaration?.initializer ?? declaration?.value);
    case 'item':
      return some(item);
    case 'member':
      return some(member ? { kind: 'text', text: member } : undefined);
    case 'path':
      return path === undefined ? [] : [{ kind: 'text', text: path }];
    case 'result':
      return some(call);
    case 'unknown':
      return [UNKNOWN_VALUE];
    default:
      if (start.startsWith("'")) return [{ kind: 'text', text: start.slice(1, -1) }];
      if (/^[A-Z]+$/.test(start)) return [{ kind: 'text', text: start }];
      return call ? argumentsAt(start, call) : [];
  }
}

/** A spread may hold any argument that is not written before it. */
export function argumentsAt(start: string, { args, labels }: Call): readonly Expression[] {
  if (start.endsWith('=')) {
    const named = args.filter((_, index) => labels?.[index] === start.slice(0, -1));
    return named.length ? named : labels?.includes('**') ? [UNKNOWN_VALUE] : [];
  }
  const positional = args.filter((_, index) => !labels?.[index] || labels[index] === '*');
  if (!start.startsWith('arg')) return [];
  const position = Number(start[3]);
  if (start.endsWith('...')) return positional.slice(position);
  return labels?.slice(0, position + 1).includes('*') ? [UNKNOWN_VALUE] : positional.slice(position, position + 1);
}
