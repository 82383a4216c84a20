// Calls, literals of structs and variants, and the ways into and out of `Option` and `Result`.
import { allBut, ANY, Bound, FAILURE, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import { tupleOf } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Callee, Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { isCapitalized, lastNameOf } from '../extract/syntax';
import { outOfMacro } from './macros';

/** The member in which each of these variants holds its value. */
export const CONTENTS: Partial<Record<string, string>> = { Some: '<value>', Ok: '<value>', Err: FAILURE };
const VALUE = '<value>';

/** They give a pointer to their argument, or a cell around it, which is taken for the argument itself. */
const WRAPS = /\b((Box|Rc|Arc)::(new|pin|clone|from)|(Mutex|RwLock|RefCell|Cell)::new|Cow::(Borrowed|Owned))$/;
/** Of outside code: the methods that give their object, or give it in an `Ok`, and those that give what it holds. */
const GIVES_ITSELF =
  /^(clone|as_(ref|mut|deref|deref_mut|slice|mut_slice|str)|borrow(_mut)?|deref(_mut)?|by_ref|cloned|copied|ok_or(_else)?|(with_)?context)$/;
const LOCKS = /^(lock|try_lock|read|write)$/;
const UNWRAPS = /^(unwrap|expect|unwrap_or(_default|_else)?)$/;
/** Of outside code: the methods that run one of the workspace, with the name of that. */
const CONVERTS: Partial<Record<string, string>> = { into: 'from', try_into: 'try_from', parse: 'from_str' };

function holding({ out }: Lowering, name: string, value: Value, at: number): Value {
  const made = out.literal();
  out.store(made, name, at, value, { isFresh: true });
  return made;
}

export const callOf: Rule = (x, node) => {
  const { out } = x;
  const written = node.child('function');
  if (!written) return INERT;
  const nodes = node.child('arguments')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
  if (written.type === 'break_expression')
    return nodes.length === 1 ? x.of(nodes[0]) : tupleOf(x, x.each(nodes), node.end);
  if (WRAPS.test(written.text)) return x.of(nodes[0]);
  const name = /identifier$/.test(written.type) ? lastNameOf(written) : undefined;
  if (name && Object.hasOwn(CONTENTS, name.text)) return holding(x, CONTENTS[name.text]!, x.of(nodes[0]), node.end);
  if (name && isCapitalized(name.text)) {
    const args = x.arguments(nodes);
    return made(
      x,
      name,
      args,
      tupleOf(
        x,
        args.map(({ value }) => value),
        node.end,
      ),
    );
  }
  const callee = x.callee(written);
  const args = x.arguments(nodes);
  const hasClosure = nodes[0]?.type === 'closure_expression';
  const known = written.type === 'scoped_identifier' ? undefined : standardResultOf(x, callee, args, hasClosure);
  if (known === undefined) return out.call({ ...callee, args });
  return out.anyOf(
    out.ifBound(known, callee.at, Bound.Nothing),
    out.call({ ...callee, args, when: allBut(Bound.Nothing) }),
  );
};

/** What a method gives if it is the standard library's, for those that no behaviour of the table describes. */
function standardResultOf(
  x: Lowering,
  { at, name, receiver }: Callee,
  args: readonly Argument[],
  hasClosure: boolean,
): Value | undefined {
  const { out } = x;
  if (receiver === INERT) return undefined;
  const ifStandard = (value: Value): Value => out.ifBound(value, at, Bound.Nothing);
  if (name === 'enumerate') return holding(x, ANY, holding(x, '1', out.load(receiver, ANY, at + 1), at + 1), at + 1);
  if (name === 'ok') return holding(x, VALUE, out.load(receiver, VALUE, at + 1), at + 1);
  // That of a cell or an option, since that of text takes two arguments.
  if (name === 'replace' && args.length === 1) {
    const from = ifStandard(args[0]!.value);
    out.emit({ kind: 'overwrite', at, from: out.anyOf(from, holding(x, VALUE, from, at + 1)), to: receiver });
    return receiver;
  }
  if (Object.hasOwn(CONVERTS, name)) {
    const converted = convert(x, CONVERTS[name]!, ifStandard(receiver), at);
    return out.anyOf(name === 'into' ? receiver : INERT, out.combine('derive', at, [receiver]), converted);
  }
  if (LOCKS.test(name) && !args.length) return out.anyOf(receiver, holding(x, VALUE, receiver, at));
  const failure = (): Value => out.load(ifStandard(receiver), FAILURE, at + 1, { isStatus: true });
  const fallbacks = (): Value[] =>
    args.map(({ value }) =>
      /_else$|^with_|^map_err$/.test(name)
        ? out.call({ at: at + 1, name: '', callee: value, args: [{ value: failure() }] })
        : value,
    );
  if (name === 'map_err' && hasClosure)
    return out.anyOf(
      holding(x, VALUE, out.load(receiver, VALUE, at + 1), at + 1),
      holding(x, FAILURE, out.anyOf(...fallbacks()), at + 1),
    );
  if (GIVES_ITSELF.test(name))
    return args.length ? out.anyOf(receiver, holding(x, FAILURE, out.anyOf(...fallbacks()), at)) : receiver;
  if (!UNWRAPS.test(name)) return undefined;
  const panics = !name.includes('_or');
  if (panics) out.throw(out.anyOf(failure(), ...fallbacks()), at);
  return out.anyOf(out.load(receiver, VALUE, at + 1), ...(panics ? [] : fallbacks()));
}

/** A receiver of which nothing is known stands for whichever type has the method. */
const convert = ({ out }: Lowering, method: string, value: Value, at: number): Value =>
  out.protocol(out.newValue(), method, at, [value]);

/** `?`, which converts the error with `From`. */
export const tried: Rule = (x, node) => {
  const { out } = x;
  const [value, at] = [x.part(node, 0), node.end - 1];
  const error = out.load(value, FAILURE, at, { isStatus: true });
  const from = holding(x, FAILURE, out.anyOf(error, convert(x, 'from', error, at)), at);
  out.emit({ kind: 'return', at, from, to: out.current.result });
  outOfMacro(x, from, at);
  return out.load(value, VALUE, at);
};

/** A struct is made by a call, which tells its fields. A variant of an enum is a plain literal. */
function made(x: Lowering, name: SyntaxNode, args: Argument[], literal: Value): Value {
  const { out } = x;
  return out.anyOf(
    out.ifBound(literal, name.start, allBut(Bound.Class)),
    construct(x, name, args, 'new', Bound.Class | Bound.Nothing),
  );
}

export const structOf: Rule = (x, node) => {
  const { out } = x;
  const literal = out.literal();
  const args: Argument[] = [];
  let base = INERT;
  for (const field of node.child('body')?.children ?? []) {
    const value = x.part(field, -1);
    if (field.type === 'base_field_initializer') base = out.combine('spread', field.start, [value]);
    else args.push({ value, label: (field.child('field') ?? field.children.at(-1))?.text });
  }
  for (const { value, label } of args) out.store(literal, label ?? '', node.end, value, { isFresh: true });
  return out.anyOf(made(x, lastNameOf(node.child('name') ?? node), args, literal), base);
};
