ALTER TABLE "workers" ADD COLUMN "problem" TEXT;
ALTER TABLE "installation" ADD COLUMN "queue_alert_firing" BOOLEAN NOT NULL DEFAULT false;

-- With this fill factor each row takes a page of its own, and with no vacuum no page is used twice.
CREATE TABLE "write_probes" (
    "id" BIGSERIAL NOT NULL,
    "padding" CHAR(500) NOT NULL DEFAULT '',

    CONSTRAINT "write_probes_pkey" PRIMARY KEY ("id")
) WITH (fillfactor = 10, autovacuum_enabled = false);
