// The readers of one file's linking, one for each framework. They share what has been traced so far.
import { remember } from '../common/collections';
import { ApiPaths } from '../linker/api-paths';
import type { Inference } from '../linker/inference/inference';
import { Literals } from '../linker/literals';
import type { Model } from './model';
import { Reader } from './selectors';
import { PathsWithIds } from './users/own-code';

export class Readers {
  readonly paths: ApiPaths;
  private readonly literals: Literals;
  private readonly byModel = new Map<Model, Reader>();
  private pathsWithIds: ApiPaths | undefined;

  constructor(readonly inference: Inference) {
    this.paths = new ApiPaths(inference);
    this.literals = new Literals(inference);
  }

  of(model: Model): Reader {
    return remember(this.byModel, model, () => {
      const paths = model.isUsers ? (this.pathsWithIds ??= new PathsWithIds(this.inference)) : this.paths;
      return new Reader(this.inference, paths, this.literals, model);
    });
  }
}
