import { doctrineHook } from '../../libraries/hooks/doctrine';
import { eloquentHook } from '../../libraries/hooks/eloquent';
import { laravelHook } from '../../libraries/hooks/laravel';
import { doctrine } from '../../libraries/models/doctrine';
import { eloquent } from '../../libraries/models/eloquent';
import { laravel as laravelLibrary } from '../../libraries/models/laravel';
import type { Ecosystem } from '../../registry';
import { laravelBases, symfonyBases } from './bases';
import { laravel, laravelClients } from './laravel-routes';
import {
  laravelCommands,
  laravelContainer,
  laravelEvents,
  laravelGates,
  laravelJobs,
  laravelViews,
} from './laravel-services';
import {
  symfony,
  symfonyClients,
  symfonyCommands,
  symfonyContainer,
  symfonyEvents,
  symfonyMessages,
  twig,
} from './symfony';

export const ecosystem: Ecosystem = {
  frameworks: [
    laravel,
    laravelBases,
    laravelClients,
    laravelCommands,
    laravelContainer,
    laravelEvents,
    laravelGates,
    laravelJobs,
    laravelViews,
    symfony,
    symfonyBases,
    symfonyClients,
    symfonyCommands,
    symfonyContainer,
    symfonyEvents,
    symfonyMessages,
    twig,
  ],
  libraries: [
    { ...doctrine, hook: doctrineHook },
    { ...eloquent, hook: eloquentHook },
    { ...laravelLibrary, hook: laravelHook },
  ],
};
