import { Model } from '../../../frameworks/model';
import { RowWriter } from '../../../frameworks/row-writer';
import type { Framework } from '../../../frameworks/schema';
import { Reader } from '../../../frameworks/selectors';
import { ApiPaths } from '../../../linker/api-paths';
import type { Inference } from '../../../linker/inference/inference';
import { Literals } from '../../../linker/literals';

/** The means to read the file that is being linked, and to write rows in a framework's name. */
export function toolsFor(framework: Framework, inference: Inference): { reader: Reader; writer: RowWriter } {
  const model = new Model({ ...framework, rules: [] });
  const reader = new Reader(inference, new ApiPaths(inference), new Literals(inference), model);
  return { reader, writer: new RowWriter(reader) };
}
