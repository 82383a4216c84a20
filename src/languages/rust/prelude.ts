import { linePerWord } from '../../common/words';

/** Methods that differ only in name: `a b(…) -> T` declares `a` and `b`, which take `self` and these parameters. */
const methods = (text: string): string =>
  text.replace(/^ *([\w ]+?)((?:<[\w, ]+>)?)\((.*)$/gm, (_, names: string, generics: string, rest: string) =>
    names
      .split(' ')
      .map((name) => `fn ${name}${generics}(self, ${rest};`)
      .join(''),
  );

/**
 * The parts of the standard library that can hold or return a workspace's own types, all in one namespace.
 * `module_Name` is for a name that modules use differently. A method that is not listed counts as outside. References,
 * and whatever else inference does not need, are left out.
 */
export const PRELUDE = `
${linePerWord('bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize OsStr OsString', (name) => `struct ${name};`)}
struct Tuple<T>;

trait Root {${methods(`
  clone to_owned borrow borrow_mut as_ref as_mut by_ref into_iter() -> Self
  to_string() -> String
  into try_into() -> _
  min max(other: _) -> Self
  eq ne lt le gt ge cmp partial_cmp fmt hash clone_from type_id source(other: _) -> bool`)}}
trait Clone { fn clone(self) -> Self; }
trait Copy: Clone {}
trait Default { fn default() -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait Into<T> { fn into(self) -> T; }
trait TryInto<T> { fn try_into(self) -> Result<T>; }
trait AsRef<T> { fn as_ref(self) -> T; }
trait AsMut<T> { fn as_mut(self) -> T; }
trait Borrow<T> { fn borrow(self) -> T; }
trait Deref { type Target; fn deref(self) -> Self::Target; }
trait DerefMut: Deref { fn deref_mut(self) -> Self::Target; }
trait Future { type Output; fn poll(self, context: _) -> Poll<Self::Output>; }
trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }
trait Iterator {
  type Item;${methods(`
  next next_back last min max peek peek_mut() -> Option<Self::Item>
  nth nth_back(n: _) -> Option<Self::Item>
  rev cloned copied peekable fuse cycle into_iter() -> impl Iterator<Item = Self::Item>
  by_ref() -> Self
  skip take step_by chain(other: _) -> impl Iterator<Item = Self::Item>
  filter take_while skip_while inspect(f: fn(Self::Item)) -> impl Iterator<Item = Self::Item>
  find next_if min_by_key max_by_key(f: fn(Self::Item)) -> Option<Self::Item>
  min_by max_by reduce(f: fn(Self::Item, Self::Item)) -> Option<Self::Item>
  any all for_each try_for_each position rposition(f: fn(Self::Item)) -> Outside
  partition(f: fn(Self::Item)) -> _
  count size_hint len() -> usize
  map<B>(f: fn(Self::Item) -> B) -> impl Iterator<Item = B>
  filter_map map_while<B>(f: fn(Self::Item) -> Option<B>) -> impl Iterator<Item = B>
  find_map<B>(f: fn(Self::Item) -> Option<B>) -> Option<B>
  flat_map<B>(f: fn(Self::Item) -> impl Iterator<Item = B>) -> impl Iterator<Item = B>
  flatten() -> impl Iterator<Item = Self::Item::Item>
  enumerate() -> impl Iterator<Item = (usize, Self::Item)>
  zip<B>(other: impl Iterator<Item = B>) -> impl Iterator<Item = (Self::Item, B)>
  fold<B>(start: B, f: fn(B, Self::Item) -> B) -> B
  try_fold<B, R>(start: B, f: fn(B, Self::Item) -> R) -> R
  sum product<B>() -> B`)}
  fn collect<B = Collected<Self::Item>>(self) -> B;
}
trait DoubleEndedIterator: Iterator {}
trait ExactSizeIterator: Iterator {}
/** What \`collect\` gives where nothing says which collection. */
struct Collected<T>;
impl<T> IntoIterator for Collected<T> { type Item = T; }
impl<T> Collected<T> { fn iter(self) -> Iter<T>; }
type Outside = std::Undescribed;
/** Any value from outside, and what mapping it gives. */
struct OutsideValue;
struct Mapped<T>;
impl OutsideValue {${methods(`
  map<U>(f: fn(Outside) -> U) -> Mapped<U>
  and_then filter_map find_map flat_map<U>(f: fn(Outside) -> Iter<U>) -> Mapped<U>
  map_or<U>(other: U, f: fn(Outside) -> U) -> U
  map_err filter find any all position for_each is_some_and(f: fn(Outside)) -> Outside`)}}
impl<T> Iterator for Mapped<T> { type Item = T; }
impl<T> Deref for Mapped<T> { type Target = Result<T, _>; }
impl<T> Mapped<T> {${methods(`
  map<U>(f: fn(T) -> U) -> Mapped<U>
  ok_or ok_or_else(error: _) -> Result<T, _>`)}}
type Iter<T> = impl Iterator<Item = T>;
type Peekable<I> = I;
type Rev<I> = I;
type Fuse<I> = I;
type Cloned<I> = I;
type Enumerate<I> = Iter<(usize, I::Item)>;
${linePerWord('IterMut IntoIter Drain', (name) => `type ${name}<T> = Iter<T>;`)}
${linePerWord(
  'hash_map btree_map',
  (module) => `
  ${linePerWord('Iter IterMut IntoIter', (name) => `type ${module}_${name}<K, V> = Iter<(K, V)>;`)}
  type ${module}_Keys<K, V> = Iter<K>;
  type ${module}_Values<K, V> = Iter<V>;`,
)}
struct Range<T>;
impl<T> Iterator for Range<T> { type Item = T; }

enum Option<T> { None, Some(T) }
enum Result<T = (), E = Outside> { Ok(T), Err(E) }
enum Poll<T> { Ready(T), Pending }
enum Cow<T> { Borrowed(T), Owned(T) }
use Option::{None, Some};
use Result::{Err, Ok};
impl<T> IntoIterator for Option<T> { type Item = T; }
impl<T> Option<T> {${methods(`
  unwrap unwrap_or_default unwrap_unchecked() -> T
  expect unwrap_or insert get_or_insert(other: T) -> T
  unwrap_or_else get_or_insert_with(f: fn() -> T) -> T
  as_ref as_mut as_deref as_deref_mut as_pin_mut take cloned copied() -> Option<T>
  or xor replace(other: _) -> Option<T>
  or_else(f: fn() -> Option<T>) -> Option<T>
  filter inspect take_if(f: fn(T)) -> Option<T>
  is_some is_none() -> bool
  is_some_and is_none_or(f: fn(T)) -> bool
  map<U>(f: fn(T) -> U) -> Option<U>
  and<U>(other: Option<U>) -> Option<U>
  and_then<U>(f: fn(T) -> Option<U>) -> Option<U>
  map_or<U>(other: U, f: fn(T) -> U) -> U
  map_or_else<U>(other: fn() -> U, f: fn(T) -> U) -> U
  ok_or<E>(error: E) -> Result<T, E>
  ok_or_else<E>(f: fn() -> E) -> Result<T, E>
  context with_context(context: _) -> Result<T>
  zip<U>(other: Option<U>) -> Option<(T, U)>
  flatten() -> T
  transpose() -> Result<Option<T::Item>, _>
  iter iter_mut() -> Iter<T>`)}}
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }
impl<T, E> Result<T, E> {${methods(`
  unwrap unwrap_or_default() -> T
  expect unwrap_or(other: T) -> T
  unwrap_or_else(f: fn(E) -> T) -> T
  unwrap_err() -> E
  expect_err(message: _) -> E
  ok() -> Option<T>
  err() -> Option<E>
  is_ok is_err() -> bool
  is_ok_and(f: fn(T)) -> bool
  is_err_and(f: fn(E)) -> bool
  as_ref as_mut as_deref cloned copied() -> Result<T, E>
  inspect(f: fn(T)) -> Result<T, E>
  inspect_err(f: fn(E)) -> Result<T, E>
  map<U>(f: fn(T) -> U) -> Result<U, E>
  map_err<F>(f: fn(E) -> F) -> Result<T, F>
  and_then<U>(f: fn(T) -> Result<U, E>) -> Result<U, E>
  or_else<F>(f: fn(E) -> Result<T, F>) -> Result<T, F>
  map_or<U>(other: U, f: fn(T) -> U) -> U
  map_or_else<U>(other: fn(E) -> U, f: fn(T) -> U) -> U
  context with_context wrap_err wrap_err_with(context: _) -> Result<T>
  transpose() -> Option<Result<T::Item, E>>
  iter() -> Iter<T>`)}}
impl<T> Poll<T> { fn map<U>(self, f: fn(T) -> U) -> Poll<U>; }
impl bool { fn then<T>(self, f: fn() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }

struct Pointer<T>;
${linePerWord('Box Rc Arc Pin ManuallyDrop AssertUnwindSafe Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock LazyCell', (name) => `struct ${name}<T>(T);`)}
${linePerWord('Box Rc Arc Pin ManuallyDrop AssertUnwindSafe Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock LazyCell Cow Pointer', (name) => `impl<T> Deref for ${name}<T> { type Target = T; }`)}
${linePerWord('Box Rc Arc Pin ManuallyDrop Cell RefCell UnsafeCell Mutex RwLock', (name) => `impl<T> ${name}<T> { fn new(value: T) -> ${name}<T>; }`)}
${linePerWord('Box Rc Arc Cow Weak Vec', (name) => `impl<T> Clone for ${name}<T> {}`)}
${linePerWord(
  'Box Rc Arc',
  (name) => `impl<T> ${name}<T> {
  fn as_ref(self) -> T; fn as_mut(self) -> T; fn pin(value: T) -> Pin<${name}<T>>;
  fn from_raw(raw: Pointer<T>) -> ${name}<T>; fn into_raw(this: ${name}<T>) -> Pointer<T>; fn leak(this: ${name}<T>) -> T;
  fn make_mut(this: ${name}<T>) -> T; fn get_mut(this: ${name}<T>) -> Option<T>; fn downgrade(this: ${name}<T>) -> Weak<T>;
  fn try_unwrap(this: ${name}<T>) -> Result<T>;
}`,
)}
impl<T> Pin<T> { fn new_unchecked(pointer: T) -> Pin<T>; ${methods(`
  as_ref as_mut() -> Pin<T>
  get_ref get_mut get_unchecked_mut() -> T`)}}
impl<T> Cow<T> {${methods(`into_owned to_mut as_ref() -> T`)}}
impl<T> Pointer<T> {${methods(`
  as_ref as_mut() -> Option<T>
  add sub offset(count: _) -> Pointer<T>
  is_null() -> bool`)}}
${linePerWord('Weak Cell RefCell UnsafeCell Mutex RwLock OnceCell LocalKey NonNull Sender Receiver JoinHandle', (name) => `struct ${name}<T>;`)}
use OnceCell as OnceLock;
impl<T> Weak<T> { fn upgrade(self) -> Option<Rc<T>>; }
impl<T> NonNull<T> {${methods(`
  as_ref as_mut() -> T
  as_ptr() -> Pointer<T>`)}}
impl<T> Cell<T> {${methods(`
  get get_mut take into_inner() -> T
  replace(value: T) -> T`)}}
impl<T> RefCell<T> {${methods(`
  borrow borrow_mut() -> Ref<T>
  try_borrow try_borrow_mut() -> Result<Ref<T>>
  get_mut take into_inner() -> T
  replace(value: T) -> T`)}}
impl<T> UnsafeCell<T> { fn get(self) -> Pointer<T>; ${methods(`get_mut into_inner() -> T`)}}
${linePerWord(
  'Mutex RwLock',
  (name) =>
    `impl<T> ${name}<T> {${methods(`
  lock try_lock read write try_read try_write() -> Result<MutexGuard<T>>
  get_mut into_inner() -> Result<T>`)}}`,
)}
impl<T> OnceCell<T> {${methods(`
  get get_mut take() -> Option<T>
  get_or_init(f: fn() -> T) -> T`)}}
impl<T> LocalKey<T> {${methods(`
  with<R>(f: fn(T) -> R) -> R
  try_with<R>(f: fn(T) -> R) -> Result<R>`)}}
impl<T> IntoIterator for Receiver<T> { type Item = T; }
impl<T> Receiver<T> {${methods(`
  recv try_recv() -> Result<T>
  iter try_iter() -> Iter<T>`)}}
impl<T> JoinHandle<T> { fn join(self) -> Result<T>; }

struct str;
struct String;
struct Path;
struct PathBuf;
impl Deref for String { type Target = str; }
impl Deref for PathBuf { type Target = Path; }
impl Deref for OsString { type Target = OsStr; }
impl String { fn new() -> String; fn from(value: _) -> String; fn as_str(self) -> str; }
impl Path { fn new(path: _) -> Path; fn join(self, path: _) -> PathBuf; fn to_path_buf(self) -> PathBuf; }
impl PathBuf { fn new() -> PathBuf; fn from(path: _) -> PathBuf; fn as_path(self) -> Path; }
impl str { fn parse<T>(self) -> Result<T, T::Err>; ${methods(`
  len is_empty() -> usize
  to_owned to_lowercase to_uppercase() -> String
  trim trim_start trim_end() -> str
  as_bytes() -> Slice<u8>
  bytes() -> Iter<u8>
  chars() -> Iter<char>
  lines split_whitespace() -> Iter<str>
  split(pattern: _) -> Iter<str>
  contains starts_with ends_with find(pattern: _) -> Outside`)}}

struct Slice<T>;
${linePerWord(
  'Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet',
  (name) => `struct ${name}<T>;
impl<T> Deref for ${name}<T> { type Target = Slice<T>; }
impl<T> IntoIterator for ${name}<T> { type Item = T; }
impl<T> ${name}<T> {
  fn new() -> ${name}<T>; fn default() -> ${name}<T>; fn with_capacity(n: _) -> ${name}<T>;
  fn from(items: Iter<T>) -> ${name}<T>;
}`,
)}
impl<T> IntoIterator for Slice<T> { type Item = T; }
impl<T> Slice<T> {${methods(`
  len is_empty capacity() -> usize
  contains push(value: T) -> bool
  index remove swap_remove get_unchecked get_unchecked_mut(index: _) -> T
  get get_mut(index: _) -> Option<T>
  first first_mut last last_mut pop pop_front pop_back front front_mut back back_mut peek() -> Option<T>
  iter iter_mut() -> Iter<T>
  drain union difference intersection(other: _) -> Iter<T>
  as_slice as_mut_slice into_boxed_slice() -> Slice<T>
  to_vec into_vec to_owned() -> Vec<T>
  split_off(at: _) -> Vec<T>
  split_at split_at_mut(at: _) -> (Slice<T>, Slice<T>)
  split_first split_last split_first_mut split_last_mut() -> Option<(T, Slice<T>)>
  chunks chunks_mut chunks_exact windows(size: _) -> Iter<Slice<T>>
  retain retain_mut sort_by_key sort_unstable_by_key sort_by_cached_key dedup_by_key binary_search_by partition_point(f: fn(T)) -> Outside
  binary_search_by_key(key: _, f: fn(T)) -> Outside
  sort_by sort_unstable_by dedup_by(f: fn(T, T)) -> Outside`)}}

${linePerWord(
  'HashMap BTreeMap',
  (name) => `struct ${name}<K, V>;
impl<K, V> IntoIterator for ${name}<K, V> { type Item = (K, V); }
impl<K, V> ${name}<K, V> {
  fn new() -> ${name}<K, V>; fn default() -> ${name}<K, V>; fn with_capacity(n: _) -> ${name}<K, V>;${methods(`
  len is_empty() -> usize
  index(key: _) -> V
  get get_mut remove shift_remove swap_remove(key: _) -> Option<V>
  insert(key: K, value: V) -> Option<V>
  get_key_value remove_entry(key: _) -> Option<(K, V)>
  entry(key: K) -> Entry<K, V>
  iter iter_mut drain() -> Iter<(K, V)>
  range(range: _) -> Iter<(K, V)>
  keys into_keys() -> Iter<K>
  values values_mut into_values() -> Iter<V>
  retain(f: fn(K, V)) -> ()`)}}`,
)}
enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(OccupiedEntry<K, V>) }
struct OccupiedEntry<K, V>;
use OccupiedEntry as VacantEntry;
impl<K, V> Entry<K, V> {${methods(`
  or_default() -> V
  or_insert(value: V) -> V
  or_insert_with(f: fn() -> V) -> V
  and_modify(f: fn(V)) -> Entry<K, V>`)}}
impl<K, V> OccupiedEntry<K, V> {${methods(`
  get get_mut into_mut remove() -> V
  insert(value: V) -> V
  key() -> K`)}}

fn mem_replace<T>(place: T, value: T) -> T;
fn mem_take<T>(place: T) -> T;
fn cmp_min<T>(a: T, b: T) -> T;
fn cmp_max<T>(a: T, b: T) -> T;
fn iter_once<T>(value: T) -> Iter<T>;
fn iter_repeat<T>(value: T) -> Iter<T>;
fn iter_from_fn<T>(f: fn() -> Option<T>) -> Iter<T>;
fn thread_spawn<T>(f: fn() -> T) -> JoinHandle<T>;
`;
