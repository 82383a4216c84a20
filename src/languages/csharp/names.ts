import type { Expression } from '../../facts/facts';

export const CONSTRUCTOR = '.ctor';
export const INDEXER = 'this[]';
export const IMPLICIT_CONVERSION = 'op_Implicit';
/** Declarations that list the namespaces a file opens, for itself and for its whole project. No identifier spells them. */
export const OPEN_NAMESPACES = '(open)';
export const GLOBAL_USINGS = '(global)';
/** These start the names of members that no identifier spells. */
export const EXTENSION = '(extension)';
export const COLLECTION_NAMED = '(collection)';
/** In the exports of a Razor file: the text of its `@namespace` directive. */
export const WRITTEN_NAMESPACE = '(namespace)';
export const isRazorFile = (path: string): boolean => path.endsWith('.razor') || path.endsWith('.cshtml');
/** The name of the class that the compiler makes of a Razor file. */
export const classNameOf = (path: string): string =>
  path
    .replace(/^.*\/|\.\w+$/g, '')
    .replace(/[^\p{L}\p{N}_]/gu, '_')
    .replace(/^(?!\p{L}|_)/u, '_');

/** Types of one name differ by their number of type parameters. */
export const withArity = (name: string, arity: number): string => (arity ? `${name}\`${arity}` : name);
export const ARRAY = withArity('_Array', 1);
export const NULLABLE = withArity('Nullable', 1);
export const SPAN = withArity('Span', 1);
export const READ_ONLY_SPAN = withArity('ReadOnlySpan', 1);
export const COLLECTION = '_Collection';
export const TASK = withArity('Task', 1);

export const qualify = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);
export const operatorName = (token: string): string => `operator ${token}`;
export const extensionName = (namespace: string, name: string): string => `${namespace}::${name}`;

export const Provided = {
  type: (qualifiedName: string): string => `cs type ${qualifiedName}`,
  namespace: (name: string): string => `cs namespace ${name}`,
  extension: (name: string): string => `cs extension ${name}`,
  collections: 'cs collections',
  globalUsings: 'cs global usings',
  writtenNamespace: 'cs razor namespace',
};

/** The prelude's class for each keyword. */
export const KEYWORD_TYPES = new Map(
  Object.entries({
    bool: 'Boolean',
    char: 'Char',
    sbyte: 'SByte',
    byte: 'Byte',
    short: 'Int16',
    ushort: 'UInt16',
    int: 'Int32',
    uint: 'UInt32',
    long: 'Int64',
    ulong: 'UInt64',
    float: 'Single',
    double: 'Double',
    decimal: 'Decimal',
    string: 'String',
    object: 'Object',
  }),
);

export const isTestFile = (path: string): boolean => /(^|[/.])(\w*Tests?|tests?|Specs)\/|Tests?\.cs$/.test(path);

/** Attributes that only compilers, checkers and debuggers read, or that lead out of the program. */
const FOR_TOOLS =
  /^(Obsolete|Conditional|MethodImpl|Pure|\w*Suppress\w*|\w*Null\w*|Debugger\w*|DoesNotReturn|EditorBrowsable|ExcludeFromCodeCoverage|GeneratedCode|CompilerGenerated|Requires\w*|CLSCompliant|(Dll|Library)Import|AttributeUsage|Flags|StructLayout|FieldOffset|MarshalAs|ThreadStatic|SkipLocalsInit|SetsRequiredMembers|StackTraceHidden|Experimental|(Un)?[sS]upportedOSPlatform|OverloadResolutionPriority|StringSyntax)$/;

/** Whether a framework may find a declaration by an attribute of this name. */
export const isForFrameworks = (attribute: string): boolean => !FOR_TOOLS.test(attribute);

/** Whether a member is named as those are whose type is `Uri`. */
export const holdsUri = (target: Expression): boolean => target.kind === 'member' && /(Address|Uri)$/.test(target.name);
