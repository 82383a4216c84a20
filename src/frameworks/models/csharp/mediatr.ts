// MediatR, and the validators of FluentValidation, which a behaviour usually runs before the handler of their message.
import type { Framework } from '../../schema';
import { DOTNET_MANIFESTS, extensions, types } from './names';

const REQUESTS = types('IRequest IBaseRequest IStreamRequest');
const NOTIFICATIONS = types('INotification');

export const mediatr: Framework = {
  name: 'mediatr',
  channel: 'message',
  packages: ['MediatR', 'FluentValidation'],
  manifests: DOTNET_MANIFESTS,
  syntax: 'plain',
  bases: [{ paths: [REQUESTS, NOTIFICATIONS], hooks: [] }],
  messages: {
    senders: `${types('IMediator ISender IPublisher Mediator')}()`,
    members: ['Handle', 'Process', 'Execute'],
    kinds: [
      {
        name: 'request',
        bases: REQUESTS,
        sentBy: ['Send', 'CreateStream'],
        handlers: types('IRequestHandler IStreamRequestHandler AsyncRequestHandler RequestHandler'),
        wrappers: types(`IPipelineBehavior IStreamPipelineBehavior IRequestPreProcessor IRequestPostProcessor
          IRequestExceptionHandler IRequestExceptionAction AbstractValidator`),
      },
      {
        name: 'notification',
        bases: NOTIFICATIONS,
        sentBy: ['Publish'],
        handlers: types('INotificationHandler NotificationHandler'),
        isCollected: true,
      },
    ],
  },
  rules: [
    {
      call: extensions(`AddBehavior AddOpenBehavior AddStreamBehavior AddOpenStreamBehavior AddRequestPreProcessor
        AddOpenRequestPreProcessor AddRequestPostProcessor AddOpenRequestPostProcessor RegisterServicesFromAssemblyContaining
        AddValidatorsFromAssemblyContaining`),
      explains: true,
    },
  ],
};
