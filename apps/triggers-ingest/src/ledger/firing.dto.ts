import { MayOmit, PageQuery } from '@keely/runtime';
import { DELIVERY_ID_RULE, isDeliveryId } from '@keely/signatures';
import { ArrayMaxSize, IsArray, IsUUID, ValidateBy } from 'class-validator';

export const IsDeliveryId = (): PropertyDecorator =>
  ValidateBy({
    name: 'isDeliveryId',
    validator: { validate: isDeliveryId, defaultMessage: () => `$property must be ${DELIVERY_ID_RULE}` },
  });

export class DeliveryQuery extends PageQuery {
  /** Only the rows with exactly this delivery id. */
  @MayOmit()
  @IsDeliveryId()
  deliveryId?: string;
}

export class LedgerRow {
  deliveryId!: string;
  runId!: string;
  receivedAt!: string;
  /** The signature that it was accepted on. Null for events and schedules. */
  scheme!: 'v1' | 'v2' | null;
  /** How many times it came again, by its id or by its signature. */
  duplicates!: number;
}

export class LedgerPage {
  data!: LedgerRow[];
  nextCursor!: string | null;
}

export class RunIds {
  @IsUUID('loose', { each: true })
  @ArrayMaxSize(1000)
  @IsArray()
  runIds!: string[];
}
