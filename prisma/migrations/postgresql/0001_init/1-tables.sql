-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL DEFAULT 'person',
    "name" TEXT NOT NULL,
    "email" TEXT,
    "emailVerified" BOOLEAN NOT NULL DEFAULT true,
    "image" TEXT,
    "role" TEXT NOT NULL,
    "twoFactorEnabled" BOOLEAN NOT NULL DEFAULT false,
    "suspendedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TwoFactor" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "backupCodes" TEXT NOT NULL,
    "verified" BOOLEAN NOT NULL DEFAULT true,
    "failedVerificationCount" INTEGER NOT NULL DEFAULT 0,
    "lockedUntil" TIMESTAMP(3),

    CONSTRAINT "TwoFactor_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "inFlight" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "lastUsedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ticket" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "issuedById" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Ticket_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agent" (
    "id" SERIAL NOT NULL,
    "identity" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "replay" TEXT NOT NULL,
    "maxAgeSeconds" INTEGER NOT NULL,
    "rememberedSince" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "keys" JSONB,
    "keysChangedAt" TIMESTAMP(3),
    "signsDirectory" BOOLEAN NOT NULL DEFAULT false,
    "cachePolicy" JSONB,
    "fetchedAt" TIMESTAMP(3),
    "attemptedAt" TIMESTAMP(3),
    "nextFetchAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "extraFetchAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "leaseUntil" TIMESTAMP(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "failingSince" TIMESTAMP(3),
    "problem" TEXT,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DirectoryFetch" (
    "id" SERIAL NOT NULL,
    "agentId" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "cause" TEXT NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "ok" BOOLEAN NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "DirectoryFetch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BlockedKey" (
    "identity" TEXT NOT NULL,
    "keyid" TEXT NOT NULL,
    "kid" TEXT,
    "blockedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BlockedKey_pkey" PRIMARY KEY ("identity","keyid")
);

-- CreateTable
CREATE TABLE "UnknownSigner" (
    "id" SERIAL NOT NULL,
    "identity" TEXT NOT NULL,
    "count" BIGINT NOT NULL,
    "firstSeenAt" TIMESTAMP(3) NOT NULL,
    "lastSeenAt" TIMESTAMP(3) NOT NULL,
    "lastClickId" BIGINT NOT NULL,
    "dismissedAt" TIMESTAMP(3),

    CONSTRAINT "UnknownSigner_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignedRequests" (
    "firstClickId" BIGINT NOT NULL,
    "lastTimeMs" BIGINT NOT NULL,
    "requests" TEXT NOT NULL,

    CONSTRAINT "SignedRequests_pkey" PRIMARY KEY ("firstClickId")
);

-- CreateTable
CREATE TABLE "ProtectedOrigin" (
    "id" SERIAL NOT NULL,
    "origin" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ProtectedOrigin_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "actorId" TEXT,
    "actorName" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dismissedAt" TIMESTAMP(3),

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Watermark" (
    "name" TEXT NOT NULL,
    "lastId" INTEGER NOT NULL,

    CONSTRAINT "Watermark_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" SERIAL NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastAttemptAt" TIMESTAMP(3),
    "problem" TEXT,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "alertId" INTEGER NOT NULL,
    "webhookId" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rollup" (
    "facet" INTEGER NOT NULL,
    "level" INTEGER NOT NULL,
    "bucket" INTEGER NOT NULL,
    "scope" INTEGER NOT NULL,
    "linkId" INTEGER NOT NULL DEFAULT 0,
    "country" TEXT NOT NULL DEFAULT '',
    "referrer" TEXT NOT NULL DEFAULT '',
    "device" TEXT NOT NULL DEFAULT '',
    "browser" TEXT NOT NULL DEFAULT '',
    "os" TEXT NOT NULL DEFAULT '',
    "agent" TEXT NOT NULL DEFAULT '',
    "claimedAgent" TEXT NOT NULL DEFAULT '',
    "botKind" TEXT NOT NULL DEFAULT '',
    "outcome" TEXT NOT NULL DEFAULT '',
    "reason" TEXT NOT NULL DEFAULT '',
    "decision" TEXT NOT NULL DEFAULT '',
    "observed" TEXT NOT NULL DEFAULT '',
    "verified" BIGINT NOT NULL,
    "claimed" BIGINT NOT NULL,
    "unsignedBot" BIGINT NOT NULL,
    "human" BIGINT NOT NULL,
    "refusedVerified" BIGINT NOT NULL,
    "refusedClaimed" BIGINT NOT NULL,
    "refusedUnsignedBot" BIGINT NOT NULL,
    "refusedHuman" BIGINT NOT NULL,

    CONSTRAINT "Rollup_pkey" PRIMARY KEY ("facet","level","bucket","scope","linkId","country","referrer","device","browser","os","agent","claimedAgent","botKind","outcome","reason","decision","observed")
);

-- CreateTable
CREATE TABLE "RollupScope" (
    "id" SERIAL NOT NULL,
    "linkId" INTEGER,
    "ownerId" TEXT,
    "sinceMs" BIGINT NOT NULL,

    CONSTRAINT "RollupScope_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LinkTotal" (
    "linkId" INTEGER NOT NULL,
    "firstDay" INTEGER NOT NULL,
    "verified" BIGINT NOT NULL,
    "bot" BIGINT NOT NULL,
    "human" BIGINT NOT NULL,
    "refused" BIGINT NOT NULL,

    CONSTRAINT "LinkTotal_pkey" PRIMARY KEY ("linkId")
);

-- CreateTable
CREATE TABLE "ClickHorizon" (
    "id" INTEGER NOT NULL,
    "keptFromMs" BIGINT NOT NULL,

    CONSTRAINT "ClickHorizon_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Change" (
    "id" SERIAL NOT NULL,
    "topic" TEXT NOT NULL,
    "key" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Change_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tally" (
    "kind" TEXT NOT NULL,
    "minuteMs" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,

    CONSTRAINT "Tally_pkey" PRIMARY KEY ("kind","minuteMs","key")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "via" TEXT NOT NULL,
    "keyId" TEXT,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "before" JSONB,
    "after" JSONB,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "JobLease" (
    "name" TEXT NOT NULL,
    "until" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "JobLease_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Node" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,
    "redis" TEXT NOT NULL,
    "secretFingerprint" TEXT NOT NULL,
    "backlogBytes" DOUBLE PRECISION NOT NULL,
    "freeDiskBytes" DOUBLE PRECISION NOT NULL,
    "residentBytes" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Node_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Click" (
    "id" BIGINT NOT NULL,
    "timeMs" BIGINT NOT NULL,
    "linkId" INTEGER NOT NULL,
    "status" INTEGER NOT NULL,
    "tier" TEXT NOT NULL,
    "audience" TEXT NOT NULL,
    "destination" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "claimedAgent" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "keyid" TEXT NOT NULL,
    "botKind" TEXT NOT NULL,
    "country" TEXT NOT NULL,
    "network" TEXT NOT NULL,
    "referrer" TEXT NOT NULL,
    "device" TEXT NOT NULL,
    "browser" TEXT NOT NULL,
    "os" TEXT NOT NULL,
    "userAgent" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "observed" TEXT NOT NULL,
    "onBehalfOf" TEXT NOT NULL,

    CONSTRAINT "Click_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Counter" (
    "name" TEXT NOT NULL,
    "value" BIGINT NOT NULL,

    CONSTRAINT "Counter_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "JournalPosition" (
    "segment" TEXT NOT NULL,
    "offset" INTEGER NOT NULL,

    CONSTRAINT "JournalPosition_pkey" PRIMARY KEY ("segment")
);

-- CreateTable
CREATE TABLE "Domain" (
    "id" SERIAL NOT NULL,
    "origin" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "isPrimary" BOOLEAN NOT NULL DEFAULT false,
    "removed" BOOLEAN NOT NULL DEFAULT false,
    "rootRedirect" TEXT,
    "notFoundRedirect" TEXT,

    CONSTRAINT "Domain_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Link" (
    "id" SERIAL NOT NULL,
    "domainId" INTEGER NOT NULL,
    "slug" TEXT NOT NULL,
    "foldedSlug" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "createdAtMs" BIGINT NOT NULL,
    "deletedAt" TIMESTAMP(3),
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "takenDown" BOOLEAN NOT NULL DEFAULT false,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "searchText" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "title" TEXT NOT NULL DEFAULT '',
    "notes" TEXT NOT NULL DEFAULT '',
    "startsAtMs" BIGINT,
    "expiresAtMs" BIGINT,
    "fallbackUrl" TEXT,
    "maxClicks" INTEGER,
    "clicksSpent" INTEGER NOT NULL DEFAULT 0,
    "passwordHash" TEXT,
    "forwardQuery" BOOLEAN NOT NULL DEFAULT true,
    "access" TEXT NOT NULL DEFAULT 'public',
    "agentUrl" TEXT,
    "agents" TEXT,
    "rules" TEXT,
    "split" TEXT,
    "importId" INTEGER,
    "importedClicks" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LinkTag" (
    "tag" TEXT NOT NULL,
    "linkId" INTEGER NOT NULL,

    CONSTRAINT "LinkTag_pkey" PRIMARY KEY ("tag","linkId")
);

-- CreateTable
CREATE TABLE "RetiredSlug" (
    "foldedSlug" TEXT NOT NULL,
    "domainId" INTEGER NOT NULL,
    "ownerId" TEXT NOT NULL,

    CONSTRAINT "RetiredSlug_pkey" PRIMARY KEY ("foldedSlug","domainId")
);

-- CreateTable
CREATE TABLE "LinkImport" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "state" TEXT NOT NULL DEFAULT 'running',
    "rows" INTEGER NOT NULL,
    "rowsDone" INTEGER NOT NULL DEFAULT 0,
    "created" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "LinkImport_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Policy" (
    "id" INTEGER NOT NULL,
    "policies" JSONB NOT NULL,
    "linkAddresses" JSONB NOT NULL,

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TrafficSketch" (
    "quarter" INTEGER NOT NULL,
    "json" TEXT NOT NULL,

    CONSTRAINT "TrafficSketch_pkey" PRIMARY KEY ("quarter")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE INDEX "TwoFactor_userId_idx" ON "TwoFactor"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_userId_idx" ON "ApiKey"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Ticket_hash_key" ON "Ticket"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Ticket_email_key" ON "Ticket"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Agent_identity_key" ON "Agent"("identity");

-- CreateIndex
CREATE INDEX "DirectoryFetch_agentId_id_idx" ON "DirectoryFetch"("agentId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "UnknownSigner_identity_key" ON "UnknownSigner"("identity");

-- CreateIndex
CREATE INDEX "SignedRequests_lastTimeMs_idx" ON "SignedRequests"("lastTimeMs");

-- CreateIndex
CREATE UNIQUE INDEX "ProtectedOrigin_origin_key" ON "ProtectedOrigin"("origin");

-- CreateIndex
CREATE UNIQUE INDEX "Alert_event_key" ON "Alert"("event");

-- CreateIndex
CREATE INDEX "Alert_dismissedAt_id_idx" ON "Alert"("dismissedAt", "id");

-- CreateIndex
CREATE INDEX "Delivery_webhookId_dueAt_idx" ON "Delivery"("webhookId", "dueAt");

-- CreateIndex
CREATE INDEX "Delivery_alertId_idx" ON "Delivery"("alertId");

-- CreateIndex
CREATE UNIQUE INDEX "RollupScope_linkId_key" ON "RollupScope"("linkId");

-- CreateIndex
CREATE UNIQUE INDEX "RollupScope_ownerId_key" ON "RollupScope"("ownerId");

-- CreateIndex
CREATE INDEX "AuditEntry_at_idx" ON "AuditEntry"("at");

-- CreateIndex
CREATE INDEX "AuditEntry_actorId_id_idx" ON "AuditEntry"("actorId", "id");

-- CreateIndex
CREATE INDEX "Click_timeMs_idx" ON "Click"("timeMs");

-- CreateIndex
CREATE INDEX "Click_linkId_timeMs_idx" ON "Click"("linkId", "timeMs");

-- CreateIndex
CREATE UNIQUE INDEX "Domain_host_key" ON "Domain"("host");

-- CreateIndex
CREATE INDEX "Link_slug_id_idx" ON "Link"("slug", "id");

-- CreateIndex
CREATE INDEX "Link_createdAtMs_id_idx" ON "Link"("createdAtMs", "id");

-- CreateIndex
CREATE INDEX "Link_ownerId_id_idx" ON "Link"("ownerId", "id");

-- CreateIndex
CREATE INDEX "Link_domainId_id_idx" ON "Link"("domainId", "id");

-- CreateIndex
CREATE INDEX "LinkTag_linkId_idx" ON "LinkTag"("linkId");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TwoFactor" ADD CONSTRAINT "TwoFactor_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DirectoryFetch" ADD CONSTRAINT "DirectoryFetch_agentId_fkey" FOREIGN KEY ("agentId") REFERENCES "Agent"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_alertId_fkey" FOREIGN KEY ("alertId") REFERENCES "Alert"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_domainId_fkey" FOREIGN KEY ("domainId") REFERENCES "Domain"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LinkTag" ADD CONSTRAINT "LinkTag_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "Link"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RetiredSlug" ADD CONSTRAINT "RetiredSlug_domainId_fkey" FOREIGN KEY ("domainId") REFERENCES "Domain"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
