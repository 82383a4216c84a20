import type { FlowRules } from '../../common/flow-rules';

/** A handler has its call as a property of its receiver, which goes by its bare name. */
const CALL = '{call,?.call,io.ktor.*.call,io.ktor.*Call()}';
const CLIENT = 'io.ktor.client.HttpClient()';
const SENDS = '{get,post,put,patch,delete,head,options,request,submitForm*,prepare*}';

export const ktor: Partial<FlowRules> = {
  sources: {
    'io:network': [
      `${CALL}.{parameters,pathParameters,queryParameters,request}`,
      `${CALL}.{receive,receiveText,receiveNullable,receiveParameters,receiveMultipart,receiveChannel,receiveStream}()`,
      `${CLIENT}.{get,post,put,patch,delete,request,submitForm}()`,
    ],
  },
  sinks: { 'io:network': [`${CALL}.respond*`, `${CALL}.response.*`, `${CLIENT}.${SENDS}`] },
  selfContained: ['io.ktor.http.{HttpStatusCode,ContentType,HttpMethod,HttpHeaders}'],
};
