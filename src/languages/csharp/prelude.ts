const NUMBERS = [
  'SByte',
  'Byte',
  'Int16',
  'UInt16',
  'Int32',
  'UInt32',
  'Int64',
  'UInt64',
  'Single',
  'Double',
  'Decimal',
];

/**
 * The parts of the standard library that can hold or return a workspace's own types, or that tell overloads apart, all
 * in one namespace. A member that is not listed counts as built in, and gives an outside value. LINQ's extension
 * methods are declared as members of `IEnumerable<T>`.
 */
export const PRELUDE = `
${NUMBERS.map((name) => `struct ${name} { ${name} MaxValue, MinValue, NaN; ${name} Parse(params object[] args); }`).join('\n')}
sealed class Convert {
  ${[...NUMBERS, 'Boolean', 'Char'].map((name) => `${name} To${name}(params object[] args);`).join(' ')}
  byte[] FromBase64String(string text); string ToBase64String(params object[] args);
}
struct Boolean {} struct Char {} class Enum { bool HasFlag(object flag); } 
class Type {
  string Name, FullName; Type BaseType; bool IsAssignableFrom(Type other); bool IsSubclassOf(Type other); bool IsInstanceOfType(object value);
  Type[] GetGenericArguments(); Type[] GetInterfaces(); Type GetGenericTypeDefinition(); Type GetElementType(); Type MakeGenericType(params Type[] args);
}
struct DateTime {} struct DateTimeOffset {} struct TimeSpan {} struct Guid {} struct CancellationToken {}
class Delegate {} class Exception { string Message; Exception InnerException; }
class Object { string ToString(params object[] format); bool Equals(object other); int GetHashCode(); Type GetType();
  static bool Equals(object a, object b); }
sealed class String : IEnumerable<char> {
  bool StartsWith(char start); bool StartsWith(string start); bool EndsWith(char end); bool EndsWith(string end);
  ReadOnlySpan<char> AsSpan(params int[] range); int IndexOf(params object[] args); char[] ToCharArray();
  int Length; string Empty; char this[int index] { get; }
  string Format(params object[] args); string Join(params object[] args); string Substring(params int[] range);
  string Trim(params char[] ends); string Replace(object from, object to); string ToLower(); string ToUpper(); string[] Split(params object[] args);
}
sealed class _Array<T> : IList<T>, IReadOnlyList<T> { int Length; Span<T> AsSpan(params int[] range); }
sealed class _Collection {}
interface _Outside<Name, First, Last> : IEnumerable<First> {
  Last Value { get; } Last Result { get; } Last Object { get; } Last _awaited { get; } Last this[object key] { get; } int Count { get; }
  Last Invoke(First value, First second, First third); bool TryGetValue(object key, out Last value);
}

delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c); delegate void Action<A, B, C, D>(A a, B b, C c, D d);
delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c); delegate R Func<A, B, C, D, R>(A a, B b, C c, D d);
delegate bool Predicate<T>(T value); delegate int Comparison<T>(T a, T b);
delegate void EventHandler<T>(object sender, T args);

class Expression<T> {} sealed class Environment { string NewLine; }
class Lazy<T> { Lazy(Func<T> make, params object[] mode) {} T Value; } class ThreadLocal<T> { T Value; } class AsyncLocal<T> { T Value; }
class WeakReference<T> { bool TryGetTarget(out T target); } struct Nullable<T> { T Value; bool HasValue; T GetValueOrDefault(params T[] other); }
class Tuple<A, B> { A Item1; B Item2; } class Tuple<A, B, C> { A Item1; B Item2; C Item3; }
class Tuple { Tuple<A, B> Create<A, B>(A a, B b); Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }
class Task {
  object _awaited; Task ConfigureAwait(bool context); Task ContinueWith(Action<Task> next, params object[] options);
  Task<T> FromResult<T>(T value); Task<T> Run<T>(Func<T> work, params object[] options); Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks);
}
class Task<T> : Task {
  T _awaited; T Result; Task<T> ConfigureAwait(bool context); Task<T> GetAwaiter(); T GetResult();
  Task<R> ContinueWith<R>(Func<Task<T>, R> next, params object[] options);
}
class ValueTask<T> : Task<T> {} class TaskCompletionSource<T> { Task<T> Task; }

interface IEnumerator<T> { T Current { get; } }
interface IEnumerable<T> {
  IEnumerator<T> GetEnumerator();
  IEnumerable<T> Where(Func<T, bool> test); IEnumerable<T> TakeWhile(Func<T, bool> test); IEnumerable<T> SkipWhile(Func<T, bool> test);
  IEnumerable<R> Select<R>(Func<T, R> map); IEnumerable<R> Select<R>(Func<T, int, R> map);
  IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> map); IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>();
  IEnumerable<T> OrderBy(Func<T, object> key, params object[] order); IEnumerable<T> OrderByDescending(Func<T, object> key, params object[] order);
  IEnumerable<T> ThenBy(Func<T, object> key, params object[] order); IEnumerable<T> ThenByDescending(Func<T, object> key, params object[] order);
  IEnumerable<T> Skip(int count); IEnumerable<T> Take(int count); IEnumerable<T> Distinct(params object[] by); IEnumerable<T> Reverse();
  IEnumerable<T> Concat(object other); IEnumerable<T> Union(object other); IEnumerable<T> Except(object other); IEnumerable<T> Append(T item);
  IEnumerable<T> AsEnumerable(); IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key);
  T First(Func<T, bool> test = null); T FirstOrDefault(Func<T, bool> test = null); T Last(Func<T, bool> test = null);
  T LastOrDefault(Func<T, bool> test = null); T Single(Func<T, bool> test = null); T SingleOrDefault(Func<T, bool> test = null); T ElementAt(int index);
  bool Any(Func<T, bool> test = null); bool All(Func<T, bool> test); int Count(Func<T, bool> test = null);
  R Sum<R>(Func<T, R> value); R Max<R>(Func<T, R> value); R Min<R>(Func<T, R> value); R Aggregate<R>(R start, Func<R, T, R> step);
  List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet();
  Dictionary<K, T> ToDictionary<K>(Func<T, K> key); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value);
}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface IAsyncEnumerable<T> : IEnumerable<T> {} interface IQueryable<T> : IEnumerable<T> {} interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Contains(T item); } interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } }
interface IList<T> : ICollection<T> { T this[int index] { get; } int IndexOf(T item); } interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface ISet<T> : ICollection<T> {} class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {} class SortedSet<T> : ISet<T> {}
class List<T> : IList<T>, IReadOnlyList<T> {
  void AddRange(IEnumerable<T> items); void ForEach(Action<T> action); T Find(Predicate<T> test); List<T> FindAll(Predicate<T> test); int FindIndex(Predicate<T> test);
  bool Exists(Predicate<T> test); int RemoveAll(Predicate<T> test); void Sort(Comparison<T> order); List<T> AsReadOnly();
}
class Collection<T> : IList<T>, IReadOnlyList<T> {} class ObservableCollection<T> : Collection<T> {} class ReadOnlyCollection<T> : Collection<T> {}
struct Span<T> { int Length; T this[int index] { get; } IEnumerator<T> GetEnumerator(); Span<T> Slice(params int[] range); T[] ToArray(); }
struct ReadOnlySpan<T> {
  int Length; T this[int index] { get; } IEnumerator<T> GetEnumerator(); ReadOnlySpan<T> Slice(params int[] range); T[] ToArray();
  ReadOnlySpan<T> Trim(params T[] ends); ReadOnlySpan<T> TrimStart(params T[] ends); ReadOnlySpan<T> TrimEnd(params T[] ends);
}
struct Memory<T> { int Length; Span<T> Span; } struct ReadOnlyMemory<T> { int Length; ReadOnlySpan<T> Span; }
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); bool TryDequeue(out T item); bool TryPeek(out T item); } class ConcurrentQueue<T> : Queue<T> {}
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); bool TryPop(out T item); bool TryPeek(out T item); }
class LinkedListNode<T> { T Value; LinkedListNode<T> Next, Previous; } class LinkedList<T> : ICollection<T> { LinkedListNode<T> First, Last; }
struct KeyValuePair<K, V> { K Key, Item1; V Value, Item2; }
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K key, out V value); V GetValueOrDefault(K key);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V> { void Add(K key, V value); }
class Dictionary<K, V> : IDictionary<K, V> {} class SortedDictionary<K, V> : IDictionary<K, V> {} class SortedList<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> {
  V GetOrAdd(K key, Func<K, V> make); V AddOrUpdate(K key, object value, Func<K, V, V> update); bool TryRemove(K key, out V value);
}
`;
