export class Refusal {
  id!: string;
  receivedAt!: string;
  /** As the request gave it, which no signature vouches for. Null if it gave no usable one. */
  deliveryId!: string | null;
  status!: number;
  /** The code and the message that the sender got. */
  error!: string;
  message!: string;
}

export class RefusalPage {
  data!: Refusal[];
  nextCursor!: string | null;
}
