import type * as TypeParser from 'jsdoc-type-pratt-parser';
import { anyOf, applied, builtin, declared, member, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { primitiveType } from './types';

type NonRootResult = TypeParser.NonRootResult;

interface Tag {
  tag: string;
  type: string | undefined;
  /** The offset of the type. */
  at: number;
  name: string;
  rest: string;
}

const SYNONYMS = new Map(
  Object.entries({ return: 'returns', arg: 'param', argument: 'param', prop: 'property', augments: 'extends' }),
);
const TAG = /(?:^\/\*\*|\n\s*\*?|\s)\s*@(\w+)[ \t]*/g;
const MAX_TYPE_LENGTH = 2000;

/** The tags of one doc comment. Their types are lowered when asked for, in the scope that is current then. */
export class Doc {
  constructor(
    private readonly docs: Docs,
    private readonly tags: readonly Tag[],
  ) {}

  has(tag: string): boolean {
    return this.tags.some((each) => each.tag === tag);
  }

  type(tag: string, role?: Reference['role']): Expression | undefined {
    return this.docs.typeOf(
      this.tags.find((each) => each.tag === tag),
      role,
    );
  }

  /** A destructured parameter has no name, so it goes by its position. */
  parameterType(name: string, position: number, isRest: boolean): Expression | undefined {
    const parameters = this.tags.filter((each) => each.tag === 'param');
    const tag = name
      ? parameters.find((each) => each.name === name)
      : parameters.filter((each) => !each.name.includes('.'))[position];
    const fields = parameters.filter((each) => tag && each.name.startsWith(`${tag.name}.`));
    if (fields.length)
      return this.docs.objectOf(fields.map((each) => ({ ...each, name: each.name.slice(tag!.name.length + 1) })));
    const type = this.docs.typeOf(tag);
    return type && isRest && tag?.type?.startsWith('...') ? builtin('Array', type) : type;
  }

  typeParameters(): Declaration[] | undefined {
    const tags = this.tags.filter(({ tag }) => tag === 'template');
    return tags.length ? tags.flatMap((tag) => this.docs.declareTemplate(tag)) : undefined;
  }
}

/** Types that JavaScript writes in comments. */
export class Docs {
  private readonly parsed = new Map<string, NonRootResult | undefined>();

  constructor(private readonly x: Extractor) {}

  /** The doc comment just before a node. */
  of(node: SyntaxNode): Doc | undefined {
    const { text } = this.x.facts;
    let end = node.start;
    while (end > 0 && text.charCodeAt(end - 1) <= 32) end--;
    if (!this.x.isJavaScript || !text.startsWith('*/', end - 2)) return undefined;
    const start = text.lastIndexOf('/*', end - 3);
    const tags = start >= 0 && text[start + 2] === '*' ? tagsOf(text.slice(start, end), start) : [];
    return tags.some(({ tag }) => tag === 'typedef' || tag === 'callback') ? undefined : new Doc(this, tags);
  }

  /** The type in a cast: a `@type` comment before parentheses. */
  castOf(node: SyntaxNode): Expression | undefined {
    return node.parent?.type.endsWith('_statement') && node.parent.start === node.start
      ? undefined
      : this.of(node)?.type('type');
  }

  /** `@typedef`, `@callback` and `@import` declare names where the comment stands. */
  declareTypes(comment: SyntaxNode): void {
    const { facts } = this.x;
    const { text } = comment;
    if (!text.startsWith('/**') || !/@(typedef|callback|import)\b/.test(text)) return;
    const tags = tagsOf(text, comment.start);
    tags.forEach((tag, index) => {
      if (tag.tag === 'import') return this.declareImports(tag);
      if (tag.tag !== 'typedef' && tag.tag !== 'callback') return;
      const next = tags.findIndex((other, at) => at > index && (other.tag === 'typedef' || other.tag === 'callback'));
      const own = tags.slice(index + 1, next < 0 ? undefined : next);
      const alias = facts.declare('typeAlias', tag.name, Flag.Type);
      if (facts.scope.kind === 'file' && tag.name)
        facts.alias(tag.name, declared(alias), facts.file.exports).flags = Flag.Type;
      facts.within(facts.localScope(), undefined, () => {
        alias.typeParameters = new Doc(this, tags).typeParameters();
        const properties = own.filter((each) => each.tag === 'property');
        const typesOf = (name: string): Expression[] =>
          own.filter((each) => each.tag === name).map((each) => this.typeOf(each) ?? UNKNOWN_VALUE);
        if (tag.tag === 'callback') alias.type = this.functionOf(typesOf('param'), typesOf('returns')[0]);
        else alias.type = properties.length ? this.objectOf(properties) : this.typeOf(tag);
      });
    });
  }

  declareTemplate(tag: Tag): Declaration[] {
    const names = /^[\w$]+(\s*,\s*[\w$]+)*/.exec(tag.rest.replace(/^\[/, ''))?.[0].split(',') ?? [];
    return names.map((name) =>
      Object.assign(this.x.facts.declare('typeParameter', name.trim(), Flag.Type), { type: this.typeOf(tag) }),
    );
  }

  typeOf(tag: Tag | undefined, role: Reference['role'] = 'type'): Expression | undefined {
    if (!tag?.type || tag.type.length > MAX_TYPE_LENGTH) return undefined;
    if (!this.parsed.has(tag.type)) this.parsed.set(tag.type, parseType(tag.type));
    const parsed = this.parsed.get(tag.type);
    return parsed && this.lower(parsed, tag, role);
  }

  objectOf(properties: readonly Tag[]): Expression {
    return this.structure(properties.map((tag) => [tag.name, this.typeOf(tag)]));
  }

  private structure(properties: readonly [string, Expression | undefined][]): Expression {
    const { facts } = this.x;
    const object = facts.declare('class', '', Flag.Structural);
    const members = facts.membersOf(object);
    for (const [name, type] of properties)
      facts.declare('variable', name, Flag.Value, members).type = type ?? UNKNOWN_VALUE;
    return declared(object);
  }

  private functionOf(parameterTypes: readonly Expression[], result: Expression | undefined): Expression {
    const { facts } = this.x;
    const scope = facts.localScope();
    const declaration = facts.declare('function', '', Flag.Bodiless, scope);
    const parameters = parameterTypes.map((type) =>
      Object.assign(facts.declare('parameter', '', Flag.Optional, scope), { type }),
    );
    declaration.signature = { parameters, returns: undefined, guard: undefined };
    declaration.type = result;
    return declared(declaration);
  }

  /** `@import { A, B as C } from 'x'`, `@import D from 'x'`, `@import * as E from 'x'`. */
  private declareImports({ type, rest }: Tag): void {
    const { facts } = this.x;
    const specifier = /from\s+['"]([^'"]+)/.exec(rest)?.[1];
    if (!specifier) return;
    const module = facts.module(specifier);
    const whole = /^(\*\s+as\s+)?([\w$]+)\s+from/.exec(rest);
    if (whole) facts.alias(whole[2]!, whole[1] ? module : member(module, 'default')).flags = Flag.Type;
    for (const { 1: name, 2: alias } of type?.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g) ?? []) {
      facts.alias(alias ?? name!, member(module, name!)).flags = Flag.Type;
    }
  }

  private lower(type: NonRootResult | undefined, tag: Tag, role: Reference['role'] = 'type'): Expression {
    const { facts } = this.x;
    const inner = (each: NonRootResult | undefined): Expression => this.lower(each, tag);
    const refer = (expression: Expression, name: string): Expression =>
      facts.refer(role, expression, tag.at + Math.max(0, tag.type!.indexOf(name)));
    switch (type?.type) {
      case 'JsdocTypeName':
        if (type.value === 'this') return this.x.frame.self;
        if (/^([Oo]bject|any|unknown|Function)$/.test(type.value)) return UNKNOWN_VALUE;
        return primitiveType(type.value) ?? refer(facts.plainName(type.value), type.value);
      case 'JsdocTypeNamePath': {
        const name = 'value' in type.right ? type.right.value : '';
        return type.pathType === 'property-brackets'
          ? { kind: 'index', object: inner(type.left), key: { kind: 'text', text: name } }
          : refer(member(inner(type.left), name), name);
      }
      case 'JsdocTypeImport':
        return facts.module(type.element.value);
      case 'JsdocTypeGeneric': {
        const isRecord = type.left.type === 'JsdocTypeName' && /^[Oo]bject$/.test(type.left.value);
        return applied(
          isRecord ? facts.plainName('Record') : this.lower(type.left, tag, role),
          type.elements.map(inner),
        );
      }
      case 'JsdocTypeUnion':
        return anyOf(type.elements.map(inner));
      case 'JsdocTypeIntersection':
        return { kind: 'intersection', options: type.elements.map(inner) };
      case 'JsdocTypeTuple':
        return { kind: 'tuple', items: type.elements.map(inner) };
      case 'JsdocTypeTypeof':
        return { kind: 'typeOf', value: inner(type.element) };
      case 'JsdocTypeFunction':
        return this.functionOf(type.parameters.map(inner), type.returnType && inner(type.returnType));
      case 'JsdocTypeObject':
        return this.structure(
          type.elements.map((each) => [
            'key' in each && typeof each.key === 'string' ? each.key : '',
            inner(each.right),
          ]),
        );
      case 'JsdocTypeKeyValue':
        return inner(type.right);
      case 'JsdocTypeNullable':
      case 'JsdocTypeNotNullable':
      case 'JsdocTypeOptional':
      case 'JsdocTypeVariadic':
      case 'JsdocTypeParenthesis':
      case 'JsdocTypeReadonlyArray':
        return inner(type.element);
      case 'JsdocTypeStringValue':
        return { kind: 'text', text: type.value };
      case 'JsdocTypeNull':
      case 'JsdocTypeUndefined':
        return NO_VALUE;
      default:
        return UNKNOWN_VALUE;
    }
  }
}

function parseType(text: string): NonRootResult | undefined {
  // Most types are one name, which needs no parser.
  if (/^[\w$]+$/.test(text)) return { type: 'JsdocTypeName', value: text };
  // Loaded on first use, since only JavaScript has such types.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require('jsdoc-type-pratt-parser') as typeof TypeParser;
  for (const dialect of ['typescript', 'jsdoc'] as const) {
    try {
      return parse(text, dialect);
    } catch {
      // A type that no dialect reads is unknown, as it is to the compiler.
    }
  }
  return undefined;
}

function tagsOf(comment: string, offset: number): Tag[] {
  const starts = [...comment.matchAll(TAG)];
  return starts.map((match, index) => {
    const at = match.index + match[0].length;
    const body = comment
      .slice(at, starts[index + 1]?.index ?? -2)
      .replace(/\n\s*\*/g, (margin) => ' '.repeat(margin.length));
    let end = 0;
    for (let depth = body.startsWith('{') ? 1 : 0; depth && ++end < body.length;)
      depth += body[end] === '{' ? 1 : body[end] === '}' ? -1 : 0;
    const rest = body.slice(end && end + 1).trim();
    const name = /^\[?([\w$.]*)/.exec(rest)![1]!;
    return {
      tag: SYNONYMS.get(match[1]!) ?? match[1]!,
      type: end ? body.slice(1, end).trim() : undefined,
      at: offset + at + 1,
      name,
      rest,
    };
  });
}
