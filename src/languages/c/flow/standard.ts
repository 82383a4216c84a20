// The functions of the standard libraries that write through a pointer, give one back, or use a stream. Each is lowered to
// what it does, for the case that the linker binds its name to nothing. ./table.ts says that the call itself does no more.
import { wordsOf } from '../../../common/words';
import { INERT, type Value } from '../../../facts/flow/ir';
import { imported, writeTo } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { ifOutside, overwrite } from './names';

/** Each is given the arguments, a method's receiver first, and returns the result. */
type Effect = (x: Lowering, args: readonly Value[], at: number, result: Value) => Value;

const text = ({ out }: Lowering, values: readonly Value[], at: number): Value => out.combine('derive', at, values);

const givesFirst: Effect = (_x, [first = INERT]) => first;
const givesAny: Effect = (x, args) => x.oneOf(args);

const copiesInto =
  (position: number, convert: typeof text = (x, values) => x.oneOf(values)): Effect =>
  (x, args, at) => {
    const target = args.at(position) ?? INERT;
    overwrite(x, target, convert(x, args.toSpliced(position, 1), at), at);
    return target;
  };

const writesTo =
  (position: number): Effect =>
  (x, args, at) => {
    // A stream that is written as a number is one of the standard ones, and no name starts inside another.
    const stream = args.at(position) ?? INERT;
    writeTo(x, stream === INERT ? imported(x, 'stdout', at + 1) : stream, 'write', args.toSpliced(position, 1), at + 1);
    return INERT;
  };

/** @param to The first of the arguments that are filled, and the one after the last. */
const readsFrom =
  (position: number | undefined, to: [number, number?]): Effect =>
  (x, args, at, result) => {
    const read = text(x, [result, position === undefined ? INERT : (args.at(position) ?? INERT)], at);
    for (const buffer of args.slice(...to)) overwrite(x, buffer, read, at);
    return INERT;
  };

const swaps: Effect = (x, [a = INERT, b = INERT], at) => {
  overwrite(x, a, b, at);
  overwrite(x, b, a, at);
  return a;
};

/** The argument at the position is left pointing into the first. */
const keepsRestIn =
  (position: number, result: Effect): Effect =>
  (x, args, at, own) => {
    const [first = INERT] = args;
    const rest = args[position] ?? INERT;
    overwrite(x, rest, first, at);
    return result(x, [first, rest], at, own);
  };

const FUNCTIONS: [string, Effect][] = [
  ['memcpy memmove memset mempcpy fill fill_n exchange', copiesInto(0)],
  ['copy copy_n move_backward copy_backward', copiesInto(2)],
  ['bcopy', copiesInto(1)],
  [
    'strcpy strncpy stpcpy strlcpy strcat strncat strlcat wcscpy wcscat sprintf snprintf vsprintf vsnprintf asprintf vasprintf swprintf',
    copiesInto(0, text),
  ],
  [
    `realloc reallocarray strchr strrchr strstr strcasestr strpbrk memchr memrchr strtok strsep basename dirname forward as_const ref cref begin end next prev
     back_inserter inserter addressof get get_if any_cast find find_if lower_bound upper_bound min_element max_element
     static_pointer_cast dynamic_pointer_cast const_pointer_cast`,
    givesFirst,
  ],
  ['strtok_r strtok_s', keepsRestIn(2, givesAny)],
  [
    'strtol strtoul strtoll strtoull strtoimax strtoumax strtod strtof strtold',
    keepsRestIn(1, (x, args, at) => text(x, args.slice(0, 1), at)),
  ],
  ['min max clamp make_pair make_tuple make_optional', givesAny],
  ['move', (x, args, at, result) => (args.length > 1 ? copiesInto(2) : givesFirst)(x, args, at, result)],
  ['swap', swaps],
  ['fprintf vfprintf dprintf vdprintf fwprintf write pwrite writev', writesTo(0)],
  ['fputs fputc putc fwrite fputws', writesTo(-1)],
  [
    'fgets fread',
    (x, args, at, result) => (readsFrom(-1, [0, 1])(x, args, at, result), args.length === 3 ? args[0]! : INERT),
  ],
  ['read pread readv recv recvfrom recvmsg', readsFrom(0, [1, 2])],
  ['fscanf sscanf', readsFrom(0, [2])],
  ['scanf', readsFrom(undefined, [1])],
  // POSIX takes the stream last, and C++ takes it first.
  [
    'getline getdelim',
    (x, args, at, result) => (
      readsFrom(0, [1, 2])(x, args, at, result),
      readsFrom(-1, [0, 1])(x, args.length > 2 ? args : [], at, result)
    ),
  ],
];

const METHODS: [string, Effect][] = [
  [
    `push_back push_front push insert insert_or_assign emplace emplace_back emplace_front try_emplace append assign replace
     reset store exchange set_value fill`,
    copiesInto(0),
  ],
  [
    `front back top at begin end cbegin cend rbegin rend data c_str get release lock load value find lower_bound upper_bound
     equal_range erase`,
    givesFirst,
  ],
  ['value_or', givesAny],
  ['swap', swaps],
  ['read getline readsome', readsFrom(0, [1, 2])],
];

const byName = (rows: [string, Effect][]): ReadonlyMap<string, Effect> =>
  new Map(rows.flatMap(([names, effect]) => wordsOf(names).map((name) => [name, effect])));
const [functions, methods] = [byName(FUNCTIONS), byName(METHODS)];

export const LOWERED_FUNCTIONS = [...functions.keys()].join(' ');
export const LOWERED_METHODS = [...methods.keys()].join(' ');

/** Returns what the call gives besides its own `result`. */
export function lowerStandard(
  x: Lowering,
  call: { name: string; at: number; isMethod: boolean; args: readonly Value[]; result: Value },
): Value {
  const { name, at, isMethod, args, result } = call;
  const effect = (isMethod ? methods : functions).get(name);
  const outside = (value: Value): Value => ifOutside(x, value, at);
  return effect ? effect(x, args.map(outside), at, outside(result)) : INERT;
}
