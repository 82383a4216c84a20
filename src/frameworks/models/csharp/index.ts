import { dotnetHosting } from '../../libraries/models/dotnet-hosting';
import { entityFramework } from '../../libraries/models/entity-framework';
import { fluentValidation } from '../../libraries/models/fluent-validation';
import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { aspnet } from './aspnet';
import { blazor } from './blazor';
import { hosting } from './hosting';
import { httpClient } from './http-client';
import { mediatr } from './mediatr';
import { efMigrations } from './migrations';

export const ecosystem: Ecosystem = {
  frameworks: [...BROKERS, httpClient, aspnet, blazor, hosting, mediatr, efMigrations],
  libraries: [dotnetHosting, entityFramework, fluentValidation],
};
