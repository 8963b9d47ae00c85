import { Open } from '@keely/runtime';
import { Controller, Get, Header } from '@nestjs/common';
import document from '../../../../docs/openapi.json';
import { PageController } from '../pages/page.decorators.js';
import { fill } from '../pages/render.js';
import { View } from '../pages/view.js';
import fields from './fields.eta';
import { outlineOf, type ApiDocument, type Field } from './outline.js';
import prose from './prose.eta';
import reference from './reference.eta';

const PARTS = {
  prose: (text: string): string => fill(prose, { text }),
  fields: (rows: Field[]): string => fill(fields, { rows, ...PARTS }),
};

@PageController('docs')
export class ReferenceController {
  private readonly outline = outlineOf(document as unknown as ApiDocument);

  @Get()
  page(): View {
    return new View(reference, { title: 'API reference', data: { ...this.outline, ...PARTS } });
  }
}

@Controller('openapi.json')
@Open()
export class OpenApiController {
  @Get()
  @Header('access-control-allow-origin', '*')
  document(): object {
    return document;
  }
}
