import type { Framework } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';

const RESOLVER = 'org.springframework.core.env.{,Configurable}{Environment,PropertyResolver}()';
const ENVIRONMENT = `{${RESOLVER},org.springframework.*Context().getEnvironment(),org.springframework.boot.SpringApplication.run().getEnvironment()}`;
const BOOT = 'org.springframework.boot';

/** How Spring gives code the keys of `application.properties` and `application.yml`. */
export const springSettings: Framework = {
  name: 'spring-settings',
  channel: 'setting',
  packages: ['org.springframework'],
  manifests: JVM_MANIFESTS,
  syntax: 'plain',
  fillsPlaceholders: true,
  rules: [
    { annotation: 'org.springframework.beans.factory.annotation.Value', explains: true },
    { call: `${ENVIRONMENT}.{getProperty,getRequiredProperty,containsProperty}`, reads: { key: 'arg0' } },
    {
      call: `${BOOT}.context.properties.bind.Binder{(),.get()}.{bind,bindOrCreate}`,
      reads: { key: 'arg0', isSection: true },
    },
    {
      annotation: `${BOOT}.context.properties.ConfigurationProperties`,
      reads: { prefix: 'prefix=|value=', into: 'self' },
    },
    {
      annotation: `${BOOT}.autoconfigure.condition.ConditionalOn{,Boolean}Property`,
      reads: { prefix: 'prefix=', key: 'name=|value=' },
    },
  ],
};

/** MicroProfile Config, by which Quarkus reads the same files. */
export const microProfileConfig: Framework = {
  name: 'microprofile-config',
  channel: 'setting',
  packages: ['org.eclipse.microprofile.config'],
  manifests: JVM_MANIFESTS,
  syntax: 'plain',
  rules: [{ annotation: 'org.eclipse.microprofile.config.inject.ConfigProperty', reads: { key: 'name=' } }],
};
