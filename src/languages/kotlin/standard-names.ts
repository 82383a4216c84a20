import { wordsOf } from '../../common/words';

export const PRIMITIVES = 'Byte Short Int Long Float Double Char Boolean';

const STANDARD_NAMES = new Set(
  wordsOf(`
    print println readln readlnOrNull readLine error TODO suspend lazyOf sequence iterator generateSequence buildSet buildMap
    compareValues compareValuesBy naturalOrder reverseOrder nullsFirst nullsLast js charset dynamic
    ${PRIMITIVES.replace(/\w+/g, (name) => `${name.toLowerCase()}ArrayOf ${name}Range ${name}Progression ${name}Iterator`)}
    Unit Nothing UByte UShort UInt ULong UByteArray ClosedRange ClosedFloatingPointRange OpenEndRange Regex RegexOption MatchResult
    MatchGroup Charsets Typography Appendable Annotation Grouping SequenceScope RandomAccess LazyThreadSafetyMode KotlinVersion
    AbstractCollection AbstractIterator AbstractMutableCollection AbstractMutableList AbstractMutableMap AbstractMutableSet
    Function0 Function1 Function2 Function3 FileTreeWalk FileWalkDirection DeepRecursiveFunction
    Deprecated DeprecationLevel ReplaceWith Suppress SuppressWarnings OptIn RequiresOptIn PublishedApi DslMarker SinceKotlin Throws
    Volatile Transient Synchronized Strictfp Target AnnotationTarget Retention AnnotationRetention Repeatable MustBeDocumented
    UnsafeVariance ParameterName SafeVarargs FunctionalInterface ExperimentalStdlibApi ExperimentalUnsignedTypes
    System Runtime Thread ThreadGroup InheritableThreadLocal Process ProcessBuilder ProcessHandle ClassLoader Package Module Void
    StringBuffer StrictMath StackTraceElement StackWalker Readable Record SecurityManager
  `),
);

/** The other names that need no import. A name that is neither one of these nor declared anywhere is missing. */
export const isStandardName = (name: string): boolean =>
  STANDARD_NAMES.has(name) || /^Jvm\p{Lu}|\p{Ll}(?:Exception|Error)$/u.test(name);
