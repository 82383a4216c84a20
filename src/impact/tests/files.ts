import type { PackedFile } from '../../graph/packed-file';
import { TEST_OR_SUITE } from '../symbols';
import { baseName } from '../wording';

/** Tests may be inherited, generated or written for a framework that we do not know, so the name counts too. */
const RUNNABLE_NAME = /^test_|^tests?\.|[._-](test|spec)s?[.-]|Tests?\./;

/** A file to hand to a test runner, as opposed to the helpers and fixtures beside it. */
export function holdsTests(file: PackedFile): boolean {
  if (file.isTest && RUNNABLE_NAME.test(baseName(file.path))) return true;
  return (file.traits & TEST_OR_SUITE) !== 0;
}
