// What the names of annotations and methods say about who runs a declaration.

/** JUnit 4 and 5, and TestNG. */
export const TEST_CASE = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;
export const TEST_HOOK = /^((Before|After)(Each|All|Class|Method|Suite|Test|Groups)?|DataProvider|Parameters)$/;
/** Methods that the language, its collections and serialization call without naming them. */
export const IMPLICIT_METHOD =
  /^(toString|equals|hashCode|compareTo|iterator|close|clone|finalize|(read|write)Object|readResolve|writeReplace)$/;

/** Annotations that only compilers and checkers read, and those of Lombok. */
const FOR_TOOLS =
  /^(Override|Deprecated|SafeVarargs|Suppress\w*|\w*Null\w*|Nonnull|VisibleForTesting|Contract|Pure|GuardedBy|Generated|Beta|Internal|CanIgnoreReturnValue|CheckReturnValue|FunctionalInterface|Retention|Target|Documented|Inherited|Repeatable|Serial|Immutable|(Not)?ThreadSafe|API|Gwt\w+|Data|[GS]etter|With|(Super)?Builder|\w+ArgsConstructor|ToString|EqualsAndHashCode|Accessors|Singular|Slf4j|Log4j2?|SneakyThrows|UtilityClass)$/;

/** Whether a framework may find a declaration by an annotation of this name. */
export const isForFrameworks = (annotation: string): boolean => !FOR_TOOLS.test(annotation);
