import type { Hook } from './hook';
import { djangoHook } from './hooks/django';
import { mongooseHook } from './hooks/mongoose';
import { prismaHook } from './hooks/prisma';
import { springDataHook } from './hooks/spring-data';
import { django } from './models/django';
import { dotnetHosting } from './models/dotnet-hosting';
import { entityFramework } from './models/entity-framework';
import { fluentValidation } from './models/fluent-validation';
import { mongoose } from './models/mongoose';
import { prisma } from './models/prisma';
import { springData } from './models/spring-data';
import { sqlalchemy } from './models/sqlalchemy';
import { typeorm } from './models/typeorm';
import type { Library } from './schema';

export const LIBRARIES: readonly Library[] = [
  django,
  dotnetHosting,
  entityFramework,
  fluentValidation,
  mongoose,
  prisma,
  springData,
  sqlalchemy,
  typeorm,
];

export const HOOKS: Readonly<Record<NonNullable<Library['hook']>, Hook>> = {
  django: djangoHook,
  mongoose: mongooseHook,
  prisma: prismaHook,
  'spring-data': springDataHook,
};
