import { railsHook } from '../../libraries/hooks/rails';
import { rails as railsLibrary } from '../../libraries/models/rails';
import type { Ecosystem } from '../../registry';
import { rails, rubyJobs } from './rails';

export const ecosystem: Ecosystem = {
  frameworks: [rails, rubyJobs],
  libraries: [{ ...railsLibrary, hook: railsHook }],
};
