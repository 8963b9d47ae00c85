import { timingSafeEqual } from 'node:crypto';
import { hashToken, invalidToken, traceFrom } from '@keely/contracts';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ROUTE_ACCESS, type RouteAccess } from './access.decorators.js';

export function bearerToken(header: string | undefined): string {
  const token = /^Bearer +([!-~]{1,512})$/i.exec(header ?? '')?.[1];
  if (!token) throw invalidToken('Send a token or key as "Authorization: Bearer <token>".');
  return token;
}

/** Pairs the bearer token with its route's requirement. A route that declares none is never served. */
export class AccessGuard implements CanActivate {
  private readonly serviceTokenHashes: Buffer[];

  constructor(serviceTokens: string[]) {
    this.serviceTokenHashes = serviceTokens.map((token) => hashToken(token));
  }

  canActivate(context: ExecutionContext): boolean {
    const access = (Reflect.getMetadata(ROUTE_ACCESS, context.getHandler()) ??
      Reflect.getMetadata(ROUTE_ACCESS, context.getClass())) as RouteAccess | undefined;
    if (!access) throw new Error('This route does not say who may call it.');
    if (access === 'open') return true;

    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const token = bearerToken(request.headers.authorization);
    if (access !== 'internal')
      request.caller = { token, requirement: access, trace: traceFrom(request.headers.traceparent) };
    else if (!this.serviceTokenHashes.some((hash) => timingSafeEqual(hashToken(token), hash))) throw invalidToken();
    return true;
  }
}
