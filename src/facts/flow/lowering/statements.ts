// Rules for control flow. Where a language uses these as expressions, they give the values of their branches.
import type { SyntaxNode } from '../../../syntax/node';
import { INERT, type Value } from '../ir';
import type { Block, Scope } from '../variables';
import type { Lowering } from './lowering';
import { partOf, type Part, type Rule } from './syntax';

/** Its children in order, in the scope that is open. */
export const statements: Rule = (x, node) => void x.all(node);
export const block: Rule = (x, node) => void x.inBlock(() => x.all(node));
/** Its children in order, with the value of the last. */
export const sequence: Rule = (x, node) => x.all(node);

export const returned: Rule = (x, node) => x.out.return(x.part(node, 0), node.start);

/** Without an operand, it throws again what is being handled. `classOf` names the class of an error that is made there. */
export function thrown(classOf?: (error: SyntaxNode) => string | undefined): Rule {
  return (x, node) => {
    const { out } = x;
    const [error] = node.children;
    const name = error && classOf?.(error);
    if (error) out.throw(out.anyOf(...x.each(node.children)), node.start, name ? [name] : []);
    else out.emit({ kind: 'copy', from: x.caught, to: out.control.handler });
    out.control.leave();
  };
}

/** The variable that takes the value of the nearest construct, or that with the label, which a jump can give one. */
const resultName = (label = ''): string => `<result ${label}>`;

/** A loop, block or `switch` whose value may also come from `giveResult`. */
export function withResult(rule: Rule, label?: Part): Rule {
  return (x, node, around) =>
    x.inBlock(() => {
      const { out } = x;
      const own = partOf(node, label)?.text;
      const names = own ? [resultName(), resultName(own)] : [resultName()];
      for (const name of names) out.scope.declare(name);
      const value = rule(x, node, own ? { labels: [own] } : around) ?? INERT;
      return out.anyOf(value, ...names.map((name) => out.read(name, node.end)));
    });
}

export function giveResult({ out }: Lowering, value: Value, at: number, label?: string): void {
  if (value !== INERT && out.scope.sees(resultName(label))) out.write(resultName(label), at, value, true);
}

export function jump(kind: 'break' | 'continue' | 'goto', label?: Part): Rule {
  return ({ out: { control } }, node) => {
    const name = partOf(node, label)?.text;
    if (kind === 'goto') control.goTo(name ?? '');
    else control.jump(kind, name);
  };
}

/** @param parts With `takesGoto`, a `goto` may lead to it. */
export function labelled(parts: { label: Part; body: Part; takesGoto?: true }): Rule {
  return (x, node, { labels = [] }) => {
    const { control } = x.out;
    const name = partOf(node, parts.label)?.text ?? '';
    const all = [...labels, name];
    if (parts.takesGoto) control.label(name);
    control.breakable(all, false, () => x.part(node, parts.body, { labels: all }));
  };
}

/** `if`, and the conditional operator. What `first` declares is seen in both branches, and what `condition` does in the first. */
export function branch(parts: { first?: Part; condition: Part; then: Part; otherwise: Part }): Rule {
  return (x, node) =>
    x.inBlock(() => {
      x.part(node, parts.first);
      const outer = x.out.scope;
      x.part(node, parts.condition);
      const values: Value[] = [];
      const lower = (part: Part, scope: Scope) => (): void => {
        x.out.scope = scope;
        values.push(x.part(node, part));
      };
      x.out.control.either(lower(parts.then, x.out.scope), lower(parts.otherwise, outer));
      return x.oneOf(values);
    });
}

export interface LoopParts {
  first?: Part;
  condition?: Part;
  body: Part;
  /** It runs after the body, as the condition of a `do` loop does too. */
  step?: Part;
  /** It runs if the loop ends without a `break`. */
  otherwise?: Part;
  /** Only a jump leaves it. */
  isEndless?(node: SyntaxNode): boolean;
}

export function loop(parts: LoopParts): Rule {
  return (x, node, { labels }) =>
    x.inBlock(() => {
      const run = (part: Part | undefined) => () => x.run(node, part);
      x.run(node, parts.first);
      const [test, body, step, otherwise] = [
        run(parts.condition),
        run(parts.body),
        run(parts.step),
        run(parts.otherwise),
      ];
      x.out.control.loop({ test, body, step, otherwise, isEndless: parts.isEndless?.(node) }, labels);
    });
}

export interface ForEachParts {
  collection: Part;
  /** Assigns an element of the collection to the loop's variables. */
  bind(x: Lowering, node: SyntaxNode, collection: Value): void;
  body: Part;
  otherwise?: Part;
}

export function forEach(parts: ForEachParts): Rule {
  return (x, node, { labels }) => {
    const collection = x.part(node, parts.collection);
    const body = (): void => {
      parts.bind(x, node, collection);
      x.part(node, parts.body);
    };
    x.inBlock(() => x.out.control.loop({ body, otherwise: () => x.part(node, parts.otherwise) }, labels));
  };
}

export interface SelectionParts {
  first?: Part;
  subjects(node: SyntaxNode): readonly SyntaxNode[];
  cases(node: SyntaxNode): readonly SyntaxNode[];
  /** Evaluates a case's values and guard, and binds its patterns. */
  test(x: Lowering, clause: SyntaxNode, subject: Value): void;
  body(clause: SyntaxNode): readonly SyntaxNode[];
  /** Whether it is taken when no other is. Without such a case, none may be taken. */
  isDefault?(clause: SyntaxNode): boolean;
  fallsThrough?(clause: SyntaxNode): boolean;
  /** Whether `break` leaves it, and not the loop around it. */
  isBreakable?: boolean;
  /** What one case declares is seen in the later ones. */
  sharesScope?: boolean;
}

/** `switch` and `match`. */
export function selection(parts: SelectionParts): Rule {
  return (x, node, { labels = [] }) =>
    x.inBlock(() => {
      x.part(node, parts.first);
      const subject = x.out.anyOf(...x.each(parts.subjects(node)));
      const values: Value[] = [];
      x.out.control.breakable(labels, parts.isBreakable ?? false, () =>
        values.push(...lowerCases(x, node, parts, subject)),
      );
      return x.oneOf(values);
    });
}

function lowerCases(x: Lowering, node: SyntaxNode, parts: SelectionParts, subject: Value): Value[] {
  const { control } = x.out;
  const ends: Block[] = [];
  let tried = control.block;
  let fallen: Block[] = [];
  let fallback: Block | undefined;
  const lowerCase = (clause: SyntaxNode): Value => {
    control.follow(tried);
    // A case that fails may have bound some of its names.
    control.maybe(() => parts.test(x, clause, subject));
    tried = control.block;
    control.follow(tried, ...fallen);
    if (parts.isDefault?.(clause)) fallback = control.block;
    const value = x.each(parts.body(clause)).at(-1) ?? INERT;
    fallen = parts.fallsThrough?.(clause) ? [control.block] : [];
    if (!fallen.length) ends.push(control.block);
    return value;
  };
  const values = parts
    .cases(node)
    .map((clause) => (parts.sharesScope ? lowerCase(clause) : x.inBlock(() => lowerCase(clause))));
  (fallback?.before ?? ends).push(tried);
  control.follow(...ends, ...fallen);
  return values;
}

export interface AttemptParts {
  body: Part;
  handlers(node: SyntaxNode): readonly SyntaxNode[];
  /** Of a handler: the classes that it catches, or none if it may catch anything; its variable; its statements. */
  classes?(handler: SyntaxNode): string[];
  variable: Part;
  handlerBody: Part;
  /** It runs, unguarded, if the body does not throw. */
  otherwise?: Part;
  cleanup: Part;
}

/** `try`. */
export function attempt(parts: AttemptParts): Rule {
  return (x, node) => {
    const cleanup = partOf(node, parts.cleanup);
    const guarded = (): void => lowerGuarded(x, node, parts);
    if (cleanup) x.out.control.finally(guarded, () => x.of(cleanup));
    else guarded();
  };
}

function lowerGuarded(x: Lowering, node: SyntaxNode, parts: AttemptParts): void {
  const { out } = x;
  const handlers = parts.handlers(node);
  if (!handlers.length) return void x.part(node, parts.body);
  const from = out.newValue();
  const classes = handlers.map((handler) => parts.classes?.(handler) ?? []);
  if (classes.every(({ length }) => length))
    out.emit({ kind: 'rethrow', at: node.start, from, to: out.control.handler, names: classes.flat() });
  const handle = (handler: SyntaxNode, names: string[]): void => {
    const target = partOf(handler, parts.variable);
    if (target)
      x.declare(
        target,
        out.make((to) => ({ kind: 'catch', at: handler.start, from, to, names })),
      );
    const outer = x.caught;
    x.caught = from;
    x.part(handler, parts.handlerBody);
    x.caught = outer;
  };
  out.control.attempt(
    from,
    () => x.part(node, parts.body),
    () => out.control.either(...handlers.map((each, index) => () => x.inBlock(() => handle(each, classes[index]!)))),
    () => x.part(node, parts.otherwise),
  );
}
