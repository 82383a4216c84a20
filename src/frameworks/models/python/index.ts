import { djangoHook } from '../../libraries/hooks/django';
import { django as djangoLibrary } from '../../libraries/models/django';
import { sqlalchemy } from '../../libraries/models/sqlalchemy';
import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { pythonGraphql } from '../contracts/graphql';
import { blinker } from './blinker';
import { celery } from './celery';
import { click } from './click';
import { djangoClients, flaskClients, httpx, requests, starletteClients } from './clients';
import { djangoDecorators, fastapiDependencies, flaskDecorators, functools } from './descriptive';
import { django } from './django';
import { djangoBases } from './django-bases';
import { djangoCommands } from './django-commands';
import { djangoSignals } from './django-signals';
import { djangoTemplates } from './django-templates';
import { fastapi } from './fastapi';
import { flask } from './flask';
import { jinja } from './jinja';
import { starlette } from './starlette';

export const ecosystem: Ecosystem = {
  frameworks: [
    django,
    djangoTemplates,
    fastapi,
    flask,
    jinja,
    starlette,
    djangoClients,
    flaskClients,
    starletteClients,
    httpx,
    requests,
    djangoBases,
    djangoDecorators,
    flaskDecorators,
    functools,
    fastapiDependencies,
    blinker,
    celery,
    ...BROKERS,
    pythonGraphql,
    click,
    djangoCommands,
    djangoSignals,
  ],
  libraries: [{ ...djangoLibrary, hook: djangoHook }, sqlalchemy],
};
