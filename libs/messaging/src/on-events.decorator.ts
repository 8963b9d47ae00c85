import type { Topic } from '@keely/contracts';
import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { throwError, type Observable } from 'rxjs';

/** Nest would hide the error from the transport, which must tell an outage from a bad message. */
@Catch()
class PassErrorsOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

/** Hands a controller's method the topic's events as `Envelope[]`. It must be safe to handle one twice. */
export function OnEvents(topic: Topic): MethodDecorator {
  return applyDecorators(EventPattern<string>(topic), UseFilters(new PassErrorsOn()));
}
