import type { Hook } from './hook';
import { djangoHook } from './hooks/django';
import { doctrineHook } from './hooks/doctrine';
import { eloquentHook } from './hooks/eloquent';
import { laravelHook } from './hooks/laravel';
import { mongooseHook } from './hooks/mongoose';
import { prismaHook } from './hooks/prisma';
import { railsHook } from './hooks/rails';
import { springDataHook } from './hooks/spring-data';
import { django } from './models/django';
import { doctrine } from './models/doctrine';
import { eloquent } from './models/eloquent';
import { laravel } from './models/laravel';
import { dotnetHosting } from './models/dotnet-hosting';
import { entityFramework } from './models/entity-framework';
import { fluentValidation } from './models/fluent-validation';
import { mongoose } from './models/mongoose';
import { prisma } from './models/prisma';
import { rails } from './models/rails';
import { springData } from './models/spring-data';
import { sqlalchemy } from './models/sqlalchemy';
import { typeorm } from './models/typeorm';
import type { Library } from './schema';

export const LIBRARIES: readonly Library[] = [
  django,
  doctrine,
  dotnetHosting,
  eloquent,
  entityFramework,
  fluentValidation,
  laravel,
  mongoose,
  prisma,
  rails,
  springData,
  sqlalchemy,
  typeorm,
];

export const HOOKS: Readonly<Record<NonNullable<Library['hook']>, Hook>> = {
  django: djangoHook,
  doctrine: doctrineHook,
  eloquent: eloquentHook,
  laravel: laravelHook,
  mongoose: mongooseHook,
  prisma: prismaHook,
  rails: railsHook,
  'spring-data': springDataHook,
};
