import { springDataHook } from '../../libraries/hooks/spring-data';
import { springData } from '../../libraries/models/spring-data';
import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { jvmGraphql } from '../contracts/graphql';
import { ktor, ktorClients } from '../kotlin/ktor';
import { jaxRs, jaxRsClients } from './jax-rs';
import { restAssured, springClients } from './spring-clients';
import { springBeans, springEvents, springJms, springJobs, springRepositories } from './spring-context';
import { microProfileConfig, springSettings } from './spring-settings';
import { springWeb } from './spring-web';

export const ecosystem: Ecosystem = {
  frameworks: [
    springSettings,
    microProfileConfig,
    ...BROKERS,
    jvmGraphql,
    springWeb,
    springClients,
    springBeans,
    springEvents,
    springJobs,
    springJms,
    springRepositories,
    restAssured,
    jaxRs,
    jaxRsClients,
    ktor,
    ktorClients,
  ],
  libraries: [{ ...springData, hook: springDataHook }],
};
