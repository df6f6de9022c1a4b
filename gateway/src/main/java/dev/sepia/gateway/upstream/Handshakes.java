package dev.sepia.gateway.upstream;

import static io.modelcontextprotocol.modern.McpSchema.METHOD_SERVER_DISCOVER;
import static io.modelcontextprotocol.spec.HttpHeaders.MCP_SESSION_ID;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_INITIALIZE;
import static io.modelcontextprotocol.spec.McpSchema.METHOD_NOTIFICATION_INITIALIZED;

import dev.sepia.gateway.protocol.Ability;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.protocol.Reply;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds the revision that a server speaks, once for all concurrent requests. */
final class Handshakes {
    private final Wire wire;
    private final Inbox inbox;
    private final boolean statelessFirst;
    private final ReentrantLock opening = new ReentrantLock();
    private final AtomicReference<@Nullable Handshake> current = new AtomicReference<>();

    Handshakes(Wire wire, Inbox inbox, boolean statelessFirst) {
        this.wire = wire;
        this.inbox = inbox;
        this.statelessFirst = statelessFirst;
    }

    Handshake get(Credentials credentials, Allowance allowance) throws ServerFailure {
        Handshake handshake = current.get();
        if (handshake != null) {
            return handshake;
        }
        allowance.lock(opening);
        try {
            handshake = current.get();
            if (handshake == null) {
                Optional<Handshake> agreed = attempt(statelessFirst, credentials, allowance);
                handshake = (agreed.isPresent() ? agreed : attempt(!statelessFirst, credentials, allowance))
                        .orElseThrow(() -> ServerFailure.beforeRunning(
                                "speaks no revision of MCP that Sepia does at its endpoint's URL"));
                current.set(handshake);
            }
            return handshake;
        } catch (ServerFailure e) {
            throw ServerFailure.beforeRunning(e.reason());
        } finally {
            opening.unlock();
        }
    }

    void forget(Handshake outdated) {
        current.compareAndSet(outdated, null);
    }

    Optional<Handshake> take() {
        return Optional.ofNullable(current.getAndSet(null));
    }

    /** Empty if the server is there, and turns this revision down. */
    private Optional<Handshake> attempt(boolean stateless, Credentials credentials, Allowance allowance)
            throws ServerFailure {
        ObjectNode params = Mcp.object();
        if (!stateless) {
            params.put("protocolVersion", Mcp.SESSION_REVISIONS.getFirst())
                    .putPOJO("clientInfo", Mcp.SEPIA)
                    .set("capabilities", Ability.asCapabilities(wire.abilities()));
        }
        var request =
                new Request(stateless ? METHOD_SERVER_DISCOVER : METHOD_INITIALIZE, params, credentials, allowance);
        Handshake offer = stateless ? Handshake.STATELESS : Handshake.NONE;
        long id = wire.nextId();
        try (Exchange exchange = wire.request(id, request, offer)) {
            String sessionId = stateless ? null : exchange.header(MCP_SESSION_ID);
            if (ServerClient.isTurnedDown(exchange)
                    || !(inbox.replyTo(
                                    id,
                                    request,
                                    exchange,
                                    new Handshake(sessionId, offer.revision(), offer.capabilities()))
                            instanceof Reply.Result(ObjectNode result))) {
                return Optional.empty();
            }
            return stateless ? discovered(result) : initialized(sessionId, result, request);
        }
    }

    private static Optional<Handshake> discovered(JsonNode result) {
        return result.path("supportedVersions")
                .valueStream()
                .filter(version -> version.stringValue("").equals(Mcp.STATELESS_REVISION))
                .findFirst()
                .map(_ -> Handshake.agreed(null, Mcp.STATELESS_REVISION, result));
    }

    private Optional<Handshake> initialized(@Nullable String sessionId, JsonNode result, Request request)
            throws ServerFailure {
        String revision = result.path("protocolVersion").stringValue("");
        // Libraries that answer with the first revision over this transport list and call tools in the same way.
        if (!Mcp.SESSION_REVISIONS.contains(revision) && !revision.equals(ProtocolVersions.MCP_2024_11_05)) {
            return Optional.empty();
        }
        var handshake = Handshake.agreed(sessionId, revision, result);
        wire.tell(
                Mcp.notification(METHOD_NOTIFICATION_INITIALIZED),
                handshake,
                request.credentials(),
                request.allowance());
        return Optional.of(handshake);
    }
}
