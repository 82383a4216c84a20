import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { lineAt, lineStartsOf } from '../../../facts/positions';
import type { Project } from '../../../linker/tracking/project';

export type Json = Record<string, unknown>;

export const asObject = (value: unknown): Json =>
  value && typeof value === 'object' && !Array.isArray(value) ? (value as Json) : {};

/** Comments and trailing commas are allowed. Of a broken file, as much counts as can be read. */
export function readJson(path: string, project: Project): Json {
  return project.cached(`ts json ${path}`, () => {
    const text = project.text(path) ?? '';
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first)
      project.report(
        path,
        `not valid JSON at line ${lineAt(lineStartsOf(text), first.offset)} (${printParseErrorCode(first.error)})`,
      );
    return asObject(value);
  });
}
