/**
 * Under this name, which no code can have, a schema declares each folder into which a tool generates code from it. The
 * declaration's value is the folder's path as a text.
 */
export const GENERATED_FOLDER = ' generated';

/** The key that every generated file provides. */
export const GENERATED = 'generated';

const FROM = 'generated from ';

/** The further key by which it says what it is generated from. */
export const generatedFrom = (source: string): string => FROM + source;

/**
 * What a file is generated from: the path that its header names, `proto` or `openapi` if that only names a generator for
 * such a contract, or else the empty string. Undefined for a file that is written by hand.
 */
export function sourceIn(provides: readonly string[]): string | undefined {
  return provides.find((key) => key.startsWith(FROM))?.slice(FROM.length);
}

const HEAD_LENGTH = 3000;
/** The comments and docstrings before a file's first code. A generator's own source has its marks only further down. */
const LEADING_COMMENTS = /^(?:\s|(?:\/\/|#).*|\/\*[^]*?\*\/|"""[^]*?"""|["']use strict["'];?)*/;
const MARK =
  /@generated\b|<auto-?generated|\bgenerated\b[^]{0,300}\bdo not (?:edit|modify)|\bdo not (?:edit|modify)[^]{0,100}\bgenerated\b|\b(?:file|code|class) (?:is|was|has been) auto(?:matically)?[- ]?generated|^\W*(?:auto-?generated (?:by|from|file|code)|generated (?:by|with) (?:protoc|orval))/im;
const ANNOTATION = /^@[\w.]*(?:GrpcGenerated\b|Generated\([^)]*\))/m;
const GENERATED_PATH = /(?:^|\/)_*generated_*\/|\.(?:generated|gen|g|pb)\.\w+$|_pb2?(?:_grpc)?\.[\w.]+$/;
const SOURCE = /\b(?:source:|from file|from protobuf file)\s*"?([\w./-]+\.\w+)/i;

/** The keys that a file provides for being generated, going by its path and the start of its text. */
export function generatedKeysOf(path: string, text: string): string[] {
  const head = text.slice(0, HEAD_LENGTH);
  const comments = LEADING_COMMENTS.exec(head)![0];
  const annotation = ANNOTATION.exec(head)?.[0] ?? '';
  if (!annotation && !GENERATED_PATH.test(path) && !MARK.test(comments)) return [];
  const header = `${comments} ${annotation}`;
  const isProto = /\bproto(?:c|buf|col buffer)|grpc|prost|tonic/i.test(header) || /[._]pb2?[._]/.test(path);
  const isOpenApi = /open-?api|swagger|orval|nswag|oapi-codegen|kiota/i.test(header);
  return [GENERATED, generatedFrom(SOURCE.exec(header)?.[1] ?? (isProto ? 'proto' : isOpenApi ? 'openapi' : ''))];
}
