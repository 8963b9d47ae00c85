import { invalidRequest } from '@keely/contracts';
import multipart, { type Multipart } from '@fastify/multipart';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { errorCodes, type FastifyInstance, type FastifyReply } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    /** What follows the form's token, still unread. */
    upload?: AsyncIterableIterator<Multipart>;
  }
}

export const UPLOAD_ROUTE = '/imports';

export async function acceptUploads(fastify: FastifyInstance): Promise<void> {
  // The size of a file is for the API to judge.
  await fastify.register(multipart, { limits: { fileSize: Infinity, fields: 1, fieldSize: 200 } });
  fastify.addHook('preValidation', (request, _reply, done) => {
    const misplaced = request.isMultipart() && request.routeOptions.url !== UPLOAD_ROUTE;
    done(misplaced ? new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE() : undefined);
  });
}

/** Reads the form's token, which comes first, so that it is checked before any file is read. */
@Injectable()
export class TokenFirst implements CanActivate {
  async canActivate(context: ExecutionContext): Promise<boolean> {
    const { request, raw } = context.switchToHttp().getResponse<FastifyReply>();
    if (!request.isMultipart()) throw invalidRequest('Choose a file on the Import page.');
    // A browser shows no answer until it has sent everything, so what a refusal leaves unread is let go.
    raw.once('finish', () => request.raw.unpipe().resume());
    request.upload = request.parts();
    const first = (await request.upload.next().catch(brokenUpload)).value as Multipart | undefined;
    request.body = first?.type === 'field' ? { [first.fieldname]: first.value } : {};
    return true;
  }
}

export function brokenUpload(): never {
  throw invalidRequest('The upload did not arrive whole. Choose the file and send it again.');
}
