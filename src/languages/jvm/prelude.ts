/**
 * The parts of the standard library that can hold or return a workspace's own types, or that tell overloads apart, all
 * in one namespace. A member that is not listed counts as built in, and gives an outside value. A method with a body is
 * not abstract, which leaves each functional interface with one abstract method.
 */
export const PRELUDE = `
final class _byte {} final class _short {} final class _int {} final class _long {}
final class _float {} final class _double {} final class _char {} final class _boolean {}
final class _Method {}
final class _Array<T> { T _item; int length; Iterator<T> iterator() {} _Array<T> clone() {} }
interface _Outside<Name, First, Last> {
  Last call(First value, First second, First third);
  default Last get() {} default Last get(Object key) {} default Last getValue() {} default Last remove(int index) {}
  default Last getFirst() {} default Last getLast() {} default int size() {}
  default Iterator<First> iterator() {} default Stream<First> stream() {} default Collection<Last> values() {}
  default void forEach(Consumer<First> action) {}
}

class Object {
  String toString() {} boolean equals(Object other) {} int hashCode() {} Class<Object> getClass() {}
  Object clone() {} void notify() {} void notifyAll() {} void wait() {}
}
class Class<T> { T cast(Object value) {} T newInstance() {} T[] getEnumConstants() {} String getName() {} }
class Enum implements Comparable<Enum>, Serializable { String name() {} int ordinal() {} }
interface Serializable {} interface Cloneable {} interface CharSequence { int length(); char charAt(int index); }
interface Comparable<T> { int compareTo(T other); }
interface AutoCloseable { void close(); }
final class String implements CharSequence, Comparable<String>, Serializable {
  boolean isEmpty() {} int indexOf(Object... args) {} int lastIndexOf(Object... args) {} String substring(int... range) {}
  String trim() {} String strip() {} String toLowerCase(Object... locale) {} String toUpperCase(Object... locale) {}
  String replace(Object from, Object to) {} String replaceAll(String from, String to) {} String[] split(Object... args) {}
  boolean startsWith(Object... args) {} boolean endsWith(String end) {} boolean contains(Object part) {}
  char[] toCharArray() {} byte[] getBytes(Object... charset) {} String concat(String other) {}
  static String valueOf(Object value) {} static String format(Object... args) {} static String join(Object... args) {}
}
final class StringBuilder implements CharSequence { StringBuilder append(Object... args) {} }
class Number implements Serializable { int intValue() {} long longValue() {} float floatValue() {} double doubleValue() {} }
final class Byte extends Number implements Comparable<Byte> {}
final class Short extends Number implements Comparable<Short> {}
final class Integer extends Number implements Comparable<Integer> {
  static int MAX_VALUE, MIN_VALUE; static int parseInt(Object... args) {} static Integer valueOf(Object... args) {}
}
final class Long extends Number implements Comparable<Long> {
  static long MAX_VALUE, MIN_VALUE; static long parseLong(Object... args) {} static Long valueOf(Object... args) {}
}
final class Float extends Number implements Comparable<Float> { static float MAX_VALUE, MIN_VALUE, NaN; }
final class Double extends Number implements Comparable<Double> {
  static double MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  static double parseDouble(String text) {} static Double valueOf(Object value) {}
}
final class Character implements Comparable<Character>, Serializable {}
final class Boolean implements Comparable<Boolean>, Serializable { static Boolean TRUE, FALSE; boolean booleanValue() {} }
final class Math {
  static int max(int a, int b) {} static long max(long a, long b) {} static double max(double a, double b) {}
  static int min(int a, int b) {} static long min(long a, long b) {} static double min(double a, double b) {}
  static int abs(int a) {} static long abs(long a) {} static double abs(double a) {} static long round(double a) {}
  static double floor(double a) {} static double ceil(double a) {} static double sqrt(double a) {} static double pow(double a, double b) {}
}
class Throwable implements Serializable { String getMessage() {} Throwable getCause() {} }
class Exception extends Throwable {} class Error extends Throwable {} class RuntimeException extends Exception {}
final class Objects {
  static <T> T requireNonNull(T value, Object... message) {} static <T> T requireNonNullElse(T value, T other) {}
}
class ThreadLocal<T> { T get() {} static <U> ThreadLocal<U> withInitial(Supplier<U> make) {} }
class Reference<T> { T get() {} }
class WeakReference<T> extends Reference<T> { WeakReference(T value, Object... queue) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T value, Object... queue) {} }
class AtomicReference<T> { T get() {} T getAndSet(T value) {} T updateAndGet(UnaryOperator<T> update) {} }

interface Runnable { void run(); } interface Callable<R> { R call(); } interface Supplier<R> { R get(); }
interface Consumer<T> { void accept(T value); } interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); } interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T value); } interface BiPredicate<T, U> { boolean test(T first, U second); }
interface Comparator<T> {
  int compare(T a, T b);
  default Comparator<T> reversed() {} default Comparator<T> thenComparing(Function<T, Object> key) {}
  static <U> Comparator<U> comparing(Function<U, Object> key, Object... order) {}
  static <U> Comparator<U> comparingInt(Function<U, Object> key) {}
}

interface Iterator<T> { T next(); boolean hasNext(); } interface ListIterator<T> extends Iterator<T> { T previous(); }
interface Enumeration<T> { T nextElement(); boolean hasMoreElements(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} }
interface Collection<T> extends Iterable<T> {
  int size(); boolean isEmpty(); boolean contains(Object item); boolean add(T item); boolean removeIf(Predicate<T> test);
  Stream<T> stream(); Stream<T> parallelStream(); T[] toArray(Object into);
}
interface List<T> extends Collection<T> {
  T get(int index); T set(int index, T item); T remove(int index); T getFirst(); T getLast(); int indexOf(Object item);
  List<T> subList(int from, int to); ListIterator<T> listIterator(int... from); void sort(Comparator<T> order);
  static <U> List<U> of(U... items) {} static <U> List<U> copyOf(Collection<U> items) {}
}
interface Set<T> extends Collection<T> { static <U> Set<U> of(U... items) {} static <U> Set<U> copyOf(Collection<U> items) {} }
interface SortedSet<T> extends Set<T> { T first(); T last(); }
interface NavigableSet<T> extends SortedSet<T> { T pollFirst(); T pollLast(); T floor(T item); T ceiling(T item); }
interface Queue<T> extends Collection<T> { T peek(); T poll(Object... wait); T remove(); T element(); }
interface BlockingQueue<T> extends Queue<T> { T take(); }
interface Deque<T> extends Queue<T> {
  T pop(); T getFirst(); T getLast(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast(); T removeFirst(); T removeLast();
}
class AbstractList<T> implements List<T> {} class AbstractSet<T> implements Set<T> {} class AbstractMap<K, V> implements Map<K, V> {}
class ArrayList<T> extends AbstractList<T> { ArrayList(Collection<T> items) {} }
class LinkedList<T> implements List<T>, Deque<T> { LinkedList(Collection<T> items) {} }
class CopyOnWriteArrayList<T> implements List<T> {} class Vector<T> implements List<T> { T elementAt(int index) {} }
class Stack<T> extends Vector<T> { T peek() {} T pop() {} T push(T item) {} }
class ArrayDeque<T> implements Deque<T> {} class PriorityQueue<T> implements Queue<T> {}
class HashSet<T> extends AbstractSet<T> { HashSet(Collection<T> items) {} } class LinkedHashSet<T> extends HashSet<T> {}
class TreeSet<T> implements NavigableSet<T> {} 
class EnumSet<T> implements Set<T> { static <U> EnumSet<U> of(U... items) {} static <U> EnumSet<U> noneOf(Class<U> type) {} static <U> EnumSet<U> allOf(Class<U> type) {} }
interface Map<K, V> {
  interface Entry<A, B> { A getKey(); B getValue(); }
  int size(); boolean isEmpty(); boolean containsKey(Object key);
  V get(Object key); V put(K key, V value); V remove(Object key); V getOrDefault(Object key, V other); V putIfAbsent(K key, V value);
  V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> update);
  V compute(K key, BiFunction<K, V, V> update); V merge(K key, V value, BiFunction<V, V, V> join);
  Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> action);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); } interface NavigableMap<K, V> extends SortedMap<K, V> {}
interface ConcurrentMap<K, V> extends Map<K, V> {} class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> {} class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> implements NavigableMap<K, V> {} class EnumMap<K, V> implements Map<K, V> {}
class WeakHashMap<K, V> implements Map<K, V> {} class IdentityHashMap<K, V> implements Map<K, V> {} class Hashtable<K, V> implements Map<K, V> {}
final class Arrays {
  static <T> List<T> asList(T... items) {} static <T> Stream<T> stream(T[] items, int... range) {} static <T> T[] copyOf(T[] items, int length) {}
  static <T> void sort(T[] items, Comparator<T> order) {}
}
final class Collections {
  static <T> List<T> emptyList() {} static <T> Set<T> emptySet() {} static <K, V> Map<K, V> emptyMap() {}
  static <T> List<T> singletonList(T item) {} static <T> Set<T> singleton(T item) {}
  static <T> List<T> unmodifiableList(List<T> items) {} static <T> Set<T> unmodifiableSet(Set<T> items) {}
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> items) {} static <T> void sort(List<T> items, Comparator<T> order) {}
}

final class Optional<T> {
  static <U> Optional<U> of(U value) {} static <U> Optional<U> ofNullable(U value) {}
  T get() {} T orElse(T other) {} T orElseGet(Supplier<T> make) {} T orElseThrow(Object... make) {} Stream<T> stream() {}
  Optional<T> filter(Predicate<T> test) {} <R> Optional<R> map(Function<T, R> map) {} <R> Optional<R> flatMap(Function<T, Optional<R>> map) {}
  void ifPresent(Consumer<T> action) {} void ifPresentOrElse(Consumer<T> action, Runnable other) {}
}
interface Stream<T> {
  static <U> Stream<U> of(U... items) {} static <U> Stream<U> concat(Stream<U> a, Stream<U> b) {}
  Stream<T> filter(Predicate<T> test); Stream<T> peek(Consumer<T> action); Stream<T> takeWhile(Predicate<T> test);
  Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> limit(long count); Stream<T> skip(long count);
  <R> Stream<R> map(Function<T, R> map); <R> Stream<R> flatMap(Function<T, Stream<R>> map);
  IntStream mapToInt(Function<T, Object> map); LongStream mapToLong(Function<T, Object> map); DoubleStream mapToDouble(Function<T, Object> map);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); Iterator<T> iterator(); List<T> toList();
  boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T start, BinaryOperator<T> join); <R> R collect(Collector<T, R> collector);
}
interface Collector<T, R> {}
final class Collectors {
  static <T, K, V> Collector<T, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... more) {}
  static <T, K> Collector<T, Map<K, List<T>>> groupingBy(Function<T, K> key, Object... more) {}
  static <T> Collector<T, List<T>> toList() {} static <T> Collector<T, Set<T>> toSet() {}
}
interface Future<T> { T get(Object... wait); boolean isDone(); }
class CompletableFuture<T> implements Future<T> {
  static <U> CompletableFuture<U> supplyAsync(Supplier<U> make, Object... executor) {} static <U> CompletableFuture<U> completedFuture(U value) {}
  <R> CompletableFuture<R> thenApply(Function<T, R> map) {} <R> CompletableFuture<R> thenCompose(Function<T, CompletableFuture<R>> map) {}
  CompletableFuture<Object> thenAccept(Consumer<T> action) {} CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action) {} T join() {}
}
`;
