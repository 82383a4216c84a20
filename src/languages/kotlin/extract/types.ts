import {
  applied,
  builtin,
  call,
  declared,
  member,
  NO_VALUE,
  special,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import { Flag, type Annotation, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import { listLiteral } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import { isForFrameworks } from '../../jvm/extract/conventions';
import { referToTestData } from '../../jvm/extract/test-data';
import { primitive } from '../../jvm/names';
import type { Extractor } from './extractor';
import { after, argumentOf, isType, lastNameOf, nameOf, receiverTypeOf, startsUpper } from './syntax';

/** Annotations that only Kotlin's compiler reads. */
const FOR_THE_COMPILER =
  /^(?:Jvm\w+|JsName|OptIn|RequiresOptIn|Experimental\w+|Delicate\w+|Throws|Volatile|Synchronized|Strictfp|PublishedApi|DslMarker|\w+Dsl|MustBeDocumented|ReplaceWith|SinceKotlin|Language|Composable|Requires(?:Api|Permission)|TargetApi|(?:Main|Ui|Worker|Any)Thread|CallSuper|CheckResult|RestrictTo|ColorInt|\w+Res)$/;

const BOXES = new Map([
  ['Int?', 'Integer'],
  ['Char?', 'Character'],
  ...['Byte', 'Short', 'Long', 'Float', 'Double', 'Boolean'].map((name) => [`${name}?`, name] as const),
]);

export const annotationName = ({ call: { callee } }: Annotation): string => ('name' in callee ? callee.name : '');

/** Written types, and annotations. */
export class Types {
  private readonly primitives = new Map<string, Expression>();

  constructor(private readonly x: Extractor) {}

  primitive(keyword: string): Expression {
    if (!this.primitives.has(keyword)) this.primitives.set(keyword, builtin(primitive(keyword)));
    return this.primitives.get(keyword)!;
  }

  /** A type that may be null has the members of the type itself, so the question mark only turns a primitive into its box. */
  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    if (!node) return UNKNOWN_VALUE;
    this.annotations(node.find('type_modifiers')?.children.filter(({ type }) => type === 'annotation') ?? []);
    if (node.type === 'function_type') return this.ofFunction(node);
    const box = node.type === 'nullable_type' ? BOXES.get(node.text) : undefined;
    if (box) return special('box', { kind: 'text', text: box });
    if (node.type !== 'user_type') {
      const inner = node.children.filter(isType).map((each) => this.of(each, role));
      return inner[0] ?? (node.has('*') ? builtin('Object') : UNKNOWN_VALUE);
    }
    if (node.text === 'Unit' || node.text === 'Nothing') return NO_VALUE;
    const { expression, at, args } = this.name(node);
    return applied(this.x.facts.refer(role, expression, at), args ?? []);
  }

  /** A type's name with the position of its last part, which is not yet recorded as a reference. */
  name(node: SyntaxNode): { expression: Expression; at: number; args: Expression[] | undefined } {
    const { facts } = this.x;
    let [expression, at] = [UNKNOWN_VALUE, node.start];
    let args: Expression[] | undefined;
    for (const part of node.children) {
      if (part.type === 'type_arguments') args = this.argumentsOf(part);
      if (part.type !== 'identifier') continue;
      // The parts of a package's name are no symbols.
      if ('name' in expression && startsUpper(expression.name)) facts.refer('type', expression, at);
      expression = expression === UNKNOWN_VALUE ? facts.plainName(nameOf(part)) : member(expression, nameOf(part));
      [at, args] = [part.start, undefined];
    }
    return { expression, at, args };
  }

  argumentsOf(list: SyntaxNode | undefined): Expression[] | undefined {
    return list?.children.map((argument) => this.of(argument));
  }

  /** Declares the type parameters of a class, function, property or alias in the current scope. */
  parameters(owner: SyntaxNode): Declaration[] | undefined {
    const nodes = owner.find('type_parameters')?.children;
    if (!nodes) return undefined;
    const nameIn = (node: SyntaxNode): string => node.find('identifier')?.text ?? '';
    const parameters = nodes.map((node) => this.x.facts.declare('typeParameter', nameIn(node), Flag.Type));
    const clauses = [...nodes, ...(owner.find('type_constraints')?.children ?? [])];
    for (const parameter of parameters) {
      const bounds = clauses.flatMap((each) => (nameIn(each) === parameter.name && after(each, ':')) || []);
      const options = bounds.filter(({ text }) => !/^Any\??$/.test(text)).map((bound) => this.of(bound));
      parameter.type = options.length > 1 ? { kind: 'intersection', options } : options[0];
    }
    return parameters;
  }

  annotations(nodes: readonly SyntaxNode[]): Annotation[] {
    return nodes.flatMap((node) => this.annotationsIn(node));
  }

  /** One `@` may start a list, as in `@[Inject Named("a")]`. */
  annotationsIn(node: SyntaxNode): Annotation[] {
    // Context parameters are masked as an annotation.
    if (!node.text.startsWith('@')) return [];
    return node.children.flatMap((each) => (lastNameOf(each) ? this.annotation(each, node.start) : []));
  }

  /** The arguments without names are those of `value`, which takes any number of them. */
  private annotation(node: SyntaxNode, at: number): Annotation {
    const { facts, expressions } = this.x;
    const made = call(this.of(node.type === 'user_type' ? node : node.children[0]), 'implied');
    const unnamed: Expression[] = [];
    for (const { name, value, isSpread } of node.find('value_arguments')?.children.map(argumentOf) ?? []) {
      const given = expressions.of(value);
      if (!name) {
        unnamed.push(isSpread ? { kind: 'element', of: given } : given);
        continue;
      }
      facts.refer('value', expressions.member(typed(made.callee), nameOf(name)), name.start);
      (made.labels ??= []).push(nameOf(name));
      made.args.push(given);
    }
    if (unnamed.length) {
      made.labels = ['value', ...(made.labels ?? [])];
      made.args.unshift(
        unnamed.length === 1 && unnamed[0]!.kind !== 'element' ? unnamed[0]! : listLiteral(unnamed, UNKNOWN_VALUE),
      );
    }
    const name = lastNameOf(node)!.text;
    const annotation = { call: made, at, isForTools: FOR_THE_COMPILER.test(name) || !isForFrameworks(name) };
    referToTestData(this.x, annotation, name);
    return annotation;
  }

  private ofFunction(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const type = facts.declare('function', '', Flag.Method, facts.localScope());
    const receiver = receiverTypeOf(node);
    const parameters = (node.find('function_type_parameters')?.children ?? []).map((each) => {
      const parameter = facts.declare('parameter', '', Flag.Value, type.scope);
      return Object.assign(parameter, { type: this.of(isType(each) ? each : after(each, ':')) });
    });
    type.signature = { parameters, returns: undefined, receiver: receiver && this.of(receiver), guard: undefined };
    type.type = this.of(after(node, '->'));
    return declared(type);
  }
}
