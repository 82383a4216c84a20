// What Kotlin's standard library adds to the JVM's prelude (../jvm/prelude.ts): its names for the JVM's types, and the
// functions through which the workspace's own types travel. A name that is not listed gives an outside or unknown value.

import { linePerWord } from '../../common/words';
import { PRIMITIVES } from './standard-names';

/**
 * Sequences and arrays have most of the functions of collections, so one declaration serves all three: a sequence is
 * taken for an `Iterable`, and an array is converted to one where it is a receiver.
 */
const COLLECTIONS = [
  linePerWord(
    'first firstOrNull last lastOrNull single singleOrNull random min max minOrNull maxOrNull removeFirst removeLast removeFirstOrNull removeLastOrNull',
    (name) => `fun <T> Iterable<T>.${name}(): T`,
  ),
  linePerWord(
    'get getOrNull elementAt elementAtOrNull removeAt',
    (name) => `fun <T> Iterable<T>.${name}(index: Int): T`,
  ),
  linePerWord('1 2 3 4 5', (position) => `fun <T> Iterable<T>.component${position}(): T`),
  linePerWord(
    'first firstOrNull last lastOrNull single singleOrNull find findLast minBy maxBy minByOrNull maxByOrNull',
    (name) => `fun <T> Iterable<T>.${name}(test: (T) -> Any): T`,
  ),
  linePerWord(
    'toList toMutableList asList asSequence asIterable reversed asReversed sorted sortedDescending distinct filterNotNull shuffled',
    (name) => `fun <T> Iterable<T>.${name}(): List<T>`,
  ),
  linePerWord('intersect union subtract', (name) => `fun <T> Iterable<T>.${name}(other: Any): Set<T>`),
  linePerWord('toSet toMutableSet toHashSet toSortedSet', (name) => `fun <T> Iterable<T>.${name}(): Set<T>`),
  linePerWord(
    'take takeLast drop dropLast plus minus slice',
    (name) => `fun <T> Iterable<T>.${name}(other: Any): List<T>`,
  ),
  linePerWord(
    'filter filterNot takeWhile dropWhile takeLastWhile dropLastWhile sortedBy sortedByDescending distinctBy onEach',
    (name) => `fun <T> Iterable<T>.${name}(test: (T) -> Any): List<T>`,
  ),
  linePerWord('forEach sortBy sortByDescending', (name) => `fun <T> Iterable<T>.${name}(action: (T) -> Any)`),
  linePerWord('any all none removeAll retainAll', (name) => `fun <T> Iterable<T>.${name}(test: (T) -> Any): Boolean`),
  linePerWord('count indexOfFirst indexOfLast', (name) => `fun <T> Iterable<T>.${name}(test: (T) -> Any): Int`),
  linePerWord('map mapNotNull', (name) => `fun <T, R> Iterable<T>.${name}(map: (T) -> R): List<R>`),
  linePerWord('mapIndexed mapIndexedNotNull', (name) => `fun <T, R> Iterable<T>.${name}(map: (Int, T) -> R): List<R>`),
  linePerWord(
    'sumOf minOf maxOf minOfOrNull maxOfOrNull firstNotNullOf firstNotNullOfOrNull',
    (name) => `fun <T, R> Iterable<T>.${name}(map: (T) -> R): R`,
  ),
  linePerWord(
    'mapTo mapNotNullTo filterTo flatMapTo associateTo associateByTo',
    (name) => `fun <T, C> Iterable<T>.${name}(into: C, map: (T) -> Any): C`,
  ),
  linePerWord('sortedWith sortWith', (name) => `fun <T> Iterable<T>.${name}(order: Comparator<T>): List<T>`),
  linePerWord('compareBy compareByDescending', (name) => `fun <T> ${name}(vararg keys: (T) -> Any): Comparator<T>`),
  linePerWord('thenBy thenByDescending', (name) => `fun <T> Comparator<T>.${name}(key: (T) -> Any): Comparator<T>`),
  linePerWord(
    'listOf listOfNotNull emptyList mutableListOf arrayListOf sequenceOf emptySequence',
    (name) => `fun <T> ${name}(vararg items: T): List<T>`,
  ),
  linePerWord(
    'setOf setOfNotNull emptySet mutableSetOf hashSetOf linkedSetOf sortedSetOf',
    (name) => `fun <T> ${name}(vararg items: T): Set<T>`,
  ),
  linePerWord('arrayOf emptyArray', (name) => `fun <T> ${name}(vararg items: T): Array<T>`),
  linePerWord(
    'mapOf emptyMap mutableMapOf hashMapOf linkedMapOf sortedMapOf',
    (name) => `fun <K, V> ${name}(vararg items: Pair<K, V>): Map<K, V>`,
  ),
  linePerWord('toMap toMutableMap toSortedMap orEmpty', (name) => `fun <K, V> Map<K, V>.${name}(): Map<K, V>`),
  linePerWord('getOrPut getOrElse', (name) => `fun <K, V> Map<K, V>.${name}(key: K, make: () -> V): V`),
  linePerWord(
    'filter filterNot onEach',
    (name) => `fun <K, V> Map<K, V>.${name}(test: (Map.Entry<K, V>) -> Any): Map<K, V>`,
  ),
  linePerWord('forEach any all none count', (name) => `fun <K, V> Map<K, V>.${name}(action: (Map.Entry<K, V>) -> Any)`),
  linePerWord('map mapNotNull', (name) => `fun <K, V, R> Map<K, V>.${name}(map: (Map.Entry<K, V>) -> R): List<R>`),
].join('\n');

const NUMBERS_AND_TEXTS = [
  linePerWord(PRIMITIVES, (name) => `typealias ${name} = _${name.toLowerCase()}`),
  linePerWord(PRIMITIVES, (name) => `typealias ${name}Array = _Array<${name}>`),
  linePerWord(PRIMITIVES, (name) => `fun <T> T.to${name}(vararg radix: Int): ${name}`),
  linePerWord(
    'coerceAtLeast coerceAtMost coerceIn shl shr ushr inv',
    (name) => `fun <T> T.${name}(vararg others: Any): T`,
  ),
  ...['Int', 'Long', 'Boolean'].map((type) =>
    linePerWord('and or xor', (name) => `fun ${type}.${name}(other: ${type}): ${type}`),
  ),
  linePerWord('min max minOf maxOf abs floor ceil round sqrt', (name) => `fun <T> ${name}(vararg values: T): T`),
  linePerWord('until downTo', (name) => `fun <T> T.${name}(end: T): Progression<T>`),
  linePerWord(
    'lowercase uppercase trimIndent trimMargin trimStart trimEnd removePrefix removeSuffix substringBefore substringAfter substringBeforeLast substringAfterLast padStart padEnd orEmpty plus take drop',
    (name) => `fun String.${name}(vararg args: Any): String`,
  ),
].join('\n');

export const PRELUDE = `
typealias Any = Object
typealias Array<T> = _Array<T>
typealias Sequence<T> = Iterable<T>
${linePerWord('Iterable Iterator ListIterator Collection List Set', (name) => `typealias Mutable${name}<T> = ${name}<T>`)}
typealias MutableMap<K, V> = Map<K, V>
${NUMBERS_AND_TEXTS}
${COLLECTIONS}

class KClass<T>(val java: Class<T>, val javaObjectType: Class<T>, val simpleName: String, val qualifiedName: String)
interface Progression<T> : Iterable<T>
class Pair<A, B>(val first: A, val second: B) {
  fun component1(): A
  fun component2(): B
}
class Triple<A, B, C>(val first: A, val second: B, val third: C) {
  fun component1(): A
  fun component2(): B
  fun component3(): C
}
class IndexedValue<T>(val index: Int, val value: T) {
  fun component1(): Int
  fun component2(): T
}
class Lazy<T>(val value: T) {
  fun getValue(holder: Any, property: Any): T
}
class Result<T> {
  fun getOrNull(): T
  fun getOrThrow(): T
  fun getOrDefault(other: Any): T
  fun getOrElse(other: (Throwable) -> Any): T
  fun onSuccess(action: (T) -> Any): Result<T>
  fun onFailure(action: (Throwable) -> Any): Result<T>
  fun <R> map(map: (T) -> R): Result<R>
  fun <R> fold(onSuccess: (T) -> R, onFailure: (Throwable) -> R): R
}

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.apply(block: T.() -> Any): T
${linePerWord('also takeIf takeUnless', (name) => `fun <T> T.${name}(block: (T) -> Any): T`)}
fun <T, R> T.withLock(block: () -> R): R
fun <A, B> A.to(second: B): Pair<A, B>
fun <R> run(block: () -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> synchronized(lock: Any, block: () -> R): R
fun repeat(times: Int, action: (Int) -> Any)
fun <T> lazy(mode: Any = 0, initializer: () -> T): Lazy<T>
${linePerWord('checkNotNull requireNotNull assertNotNull', (name) => `fun <T> ${name}(value: T, lazyMessage: () -> Any = {}): T`)}
${linePerWord('check require assert', (name) => `fun ${name}(value: Boolean, lazyMessage: () -> Any = {})`)}
fun buildString(capacity: Int = 0, build: StringBuilder.() -> Any): String
fun <T> buildList(capacity: Int = 0, build: List<T>.() -> Any): List<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T> Array(size: Int, make: (Int) -> T): Array<T>
${linePerWord('List MutableList', (name) => `fun <T> ${name}(size: Int, make: (Int) -> T): List<T>`)}
fun <T> enumValues(): Array<T>
fun <T> enumValueOf(name: String): T

fun <T> T.toString(): String
val <T> T.javaClass: Class<T>
val <T> Class<T>.kotlin: KClass<T>
fun String.toByteArray(vararg charset: Any): ByteArray
fun String.encodeToByteArray(): ByteArray
fun String.split(vararg delimiters: Any): List<String>
fun String.lines(): List<String>
fun CharSequence.get(index: Int): Char
fun CharSequence.iterator(): Iterator<Char>
${linePerWord('first last single', (name) => `fun CharSequence.${name}(): Char`)}
${linePerWord('any all none forEach', (name) => `fun CharSequence.${name}(action: (Char) -> Any)`)}
${linePerWord('plus minus', (name) => `fun <T> Set<T>.${name}(other: Any): Set<T>`)}
${linePerWord('plus minus', (name) => `fun <K, V> Map<K, V>.${name}(other: Any): Map<K, V>`)}
val Char.code: Int
val Enum.name: String
val Enum.ordinal: Int
val CharSequence.length: Int
val <T> Iterable<T>.size: Int
val <T> Iterable<T>.indices: Progression<Int>
fun <T> List<T>.orEmpty(): List<T>
fun <R> Iterable<Any>.filterIsInstance(): List<R>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Any)
fun <T> Iterable<T>.filterIndexed(test: (Int, T) -> Any): List<T>
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <T, R> Iterable<T>.flatMap(map: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.fold(initial: R, operation: (R, T) -> R): R
fun <T> Iterable<T>.reduce(operation: (T, T) -> T): T
fun <T, U> Iterable<T>.zip(other: Iterable<U>): List<Pair<T, U>>
fun <T> Iterable<T>.chunked(size: Int): List<List<T>>
fun <T> Iterable<T>.partition(test: (T) -> Any): Pair<List<T>, List<T>>
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(pair: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterable<T>.joinToString(
  separator: Any = 0, prefix: Any = 0, postfix: Any = 0, limit: Int = 0, truncated: Any = 0, transform: (T) -> Any = {},
): String
val <K, V> Map<K, V>.size: Int
val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.values: Collection<V>
val <K, V> Map<K, V>.entries: Set<Map.Entry<K, V>>
fun <K, V> Map<K, V>.iterator(): Iterator<Map.Entry<K, V>>
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.filterKeys(test: (K) -> Any): Map<K, V>
fun <K, V> Map<K, V>.filterValues(test: (V) -> Any): Map<K, V>
fun <K, V, R> Map<K, V>.mapKeys(map: (Map.Entry<K, V>) -> R): Map<R, V>
fun <K, V, R> Map<K, V>.mapValues(map: (Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V> Map.Entry<K, V>.component1(): K
fun <K, V> Map.Entry<K, V>.component2(): V
fun <T> Optional<T>.getOrNull(): T
`;
