// The ways in which Ruby leaves a block, rescues and matches patterns, where they differ from other languages'.
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import { tupleOf } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import { contains } from '../../../syntax/code';
import { SyntaxNode } from '../../../syntax/node';
import { calleeOf, isConstant, textOf } from '../extract/syntax';
import { BROKEN } from './calls';
import { RETURNED } from './definitions';

const CATCHES_ALL = /^(Exception|StandardError|RuntimeError)$/;
const CLAUSES = /^(rescue|else|ensure)$/;
const LOOPS = /^(while|until|for)(_modifier)?$/;
/** The type of a node that stands for the statements which a `rescue` guards. */
export const GUARDED = 'guarded';

const isBlock = ({ type }: SyntaxNode): boolean => type === 'block' || type === 'do_block';
const isLambda = (block: SyntaxNode): boolean =>
  block.parent!.type === 'lambda' || /^(lambda|define_\w*method)$/.test(calleeOf(block.parent!));

/** `return`, `next` and `break`. In a block, the first gives the value of the method, and the last that of the block's call. */
export const jump: Rule = (x, node) => {
  const { out } = x;
  const values = x.each(node.children[0]?.children ?? []);
  const value = values.length > 1 ? tupleOf(x, values, node.end) : (values[0] ?? INERT);
  let around = node.parent;
  while (
    around &&
    !isBlock(around) &&
    !around.type.endsWith('method') &&
    (node.type === 'return' || !LOOPS.test(around.type))
  )
    around = around.parent;
  if (around && LOOPS.test(around.type)) {
    statement.giveResult(x, value, node.start, 'loop');
    return out.control.jump(node.type === 'break' ? 'break' : 'continue');
  }
  const variable = node.type === 'return' ? RETURNED : BROKEN;
  const leavesBlock = around && isBlock(around) && node.type !== 'next' && !isLambda(around);
  if (leavesBlock && out.scope.sees(variable)) out.write(variable, node.start, value, true);
  // A block in a lambda returns from that lambda, whose value is then taken to be the block's.
  out.return(value, node.start);
};

const attempt = statement.attempt({
  body(node) {
    const guarded = new SyntaxNode(GUARDED, '', node.start, node.end, true, false, node, '');
    return Object.assign(guarded, { children: node.children.filter(({ type }) => !CLAUSES.test(type)) });
  },
  handlers: (node) => node.children.filter(({ type }) => type === 'rescue'),
  classes(clause) {
    const written = clause.child('exceptions')?.children ?? [];
    const names = written.map((each) => (each.child('name') ?? each).text);
    return written.every(isConstant) && !names.some((name) => CATCHES_ALL.test(name)) ? names : [];
  },
  variable: (clause) => clause.child('variable')?.children[0],
  handlerBody: 'body',
  otherwise: (node) => node.children.find(({ type }) => type === 'else'),
  cleanup: (node) => node.children.find(({ type }) => type === 'ensure'),
});

/** Statements with the clauses that may follow them. */
export const body: Rule = (x, node, around) => {
  if (!node.children.some(({ type }) => CLAUSES.test(type))) return x.all(node);
  const guarded: Rule = () => {
    if (contains(node, 'retry')) x.out.control.loop({ body: () => void attempt(x, node, around) });
    else attempt(x, node, around);
  };
  return statement.withResult(guarded)(x, node, around);
};

/** A sequence, whose value is also that of the `begin` that it is a clause of. */
export const clause: Rule = (x, node) => {
  const value = x.all(node);
  const isOfAttempt = node.type === GUARDED || /^(rescue|begin|body_statement)$/.test(node.parent!.type);
  if (isOfAttempt) statement.giveResult(x, value, node.start);
  return value;
};

/** `a rescue b` */
export const rescued: Rule = (x, node) => {
  const { out } = x;
  const values: Value[] = [];
  const lower = (part: string) => (): void => void values.push(x.part(node, part));
  out.control.attempt(out.newValue(), lower('body'), lower('handler'));
  return x.oneOf(values);
};

/** A loop has the value that a `break` gives it. */
export const withBreakValue =
  (loop: Rule): Rule =>
  (x, node, around) =>
    x.inBlock(() => {
      x.out.scope.declare('<result loop>');
      loop(x, node, around);
      return x.out.read('<result loop>', node.end);
    });

export function matchPattern(x: Lowering, node: SyntaxNode | undefined, subject: Value): void {
  const { out } = x;
  if (!node) return;
  const part = (name: string): Value =>
    out.anyOf(out.load(subject, name, node.end), out.load(subject, `@${name}`, node.end));
  switch (node.type) {
    case 'identifier':
      return x.assign(node, subject);
    case 'keyword_pattern': {
      const [key, value] = [node.child('key')!, node.child('value')];
      const given = part(textOf(key) ?? ANY);
      return value ? matchPattern(x, value, given) : x.assign(key, given);
    }
    case 'array_pattern':
    case 'find_pattern':
      for (const each of node.children)
        matchPattern(x, each, each.type === 'splat_parameter' ? subject : out.load(subject, ANY, each.end));
      return;
    case 'variable_reference_pattern':
    case 'expression_reference_pattern':
      return void x.of(node);
    default:
      for (const each of node.children) matchPattern(x, each, subject);
  }
}
