import { wordSet } from '../../common/words';

export const STANDARD_CRATES = wordSet('std core alloc proc_macro test');

/** The names that every module sees. */
export const PRELUDE_NAMES = wordSet(`
  AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator
  Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq
  PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val drop
  size_of size_of_val bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize`);

const MACROS = wordSet(`
  assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint
  eprintln file format format_args include_bytes include_str line matches module_path option_env panic print println
  stringify todo unimplemented unreachable vec write writeln`);

export const isStandardMacro = (name: string): boolean => MACROS.has(name);

/** Traits whose methods run without being named: by operators, loops, formatting, conversions and libraries. */
const RUN_UNNAMED = wordSet(`
  AsMut AsRef AsyncBufRead AsyncRead AsyncSeek AsyncWrite Borrow BorrowMut BufRead Clone Debug Default Deref DerefMut
  Deserialize Deserializer Display DoubleEndedIterator Drop Error ExactSizeIterator Extend From FromIterator FromStr
  Future Hash Hasher Index IndexMut Into IntoFuture IntoIterator Iterator LowerHex Neg Not Ord PartialEq PartialOrd
  Product Read Seek Serialize Serializer Stream Sum ToOwned TryFrom TryInto UpperHex Write`);

export function isRunUnnamed(trait: string): boolean {
  return RUN_UNNAMED.has(trait) || /^(Add|Sub|Mul|Div|Rem|Bit(And|Or|Xor)|Sh[lr])(Assign)?$/.test(trait);
}

/** Outside traits that add no methods to those that their `impl` writes, or that every type has. */
export function addsNoMethods(trait: string): boolean {
  return (
    /^(Debug|Display|Drop|Error|(Partial)?(Eq|Ord)|Hash|Copy|Send|Sync|Unpin|(Try)?From|FromStr|FromIterator)$/.test(
      trait,
    ) ||
    /^(Des|S)erialize$|^(Add|Sub|Mul|Div|Rem|Bit(And|Or|Xor)|Sh[lr])(Assign)?$|^(Neg|Not|\w+Mut|Borrow)$/.test(trait)
  );
}

/** Types of other crates that act as a standard one does. */
export const LOOKALIKES: Readonly<Record<string, string | undefined>> = {
  Result: 'Result',
  Lazy: 'LazyLock',
  OnceCell: 'OnceCell',
  IndexMap: 'HashMap',
  FxHashMap: 'HashMap',
  AHashMap: 'HashMap',
  HashMap: 'HashMap',
  IndexSet: 'HashSet',
  FxHashSet: 'HashSet',
  AHashSet: 'HashSet',
  HashSet: 'HashSet',
  Entry: 'Entry',
  OccupiedEntry: 'OccupiedEntry',
  VacantEntry: 'VacantEntry',
  Slab: 'Vec',
  ArrayVec: 'Vec',
};
