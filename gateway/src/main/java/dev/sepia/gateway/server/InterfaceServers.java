package dev.sepia.gateway.server;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.core.token.BearerTokens;
import dev.sepia.gateway.protocol.Mcp;
import dev.sepia.gateway.upstream.Credentials;
import dev.sepia.gateway.upstream.ServerFailure;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The servers that Interfaces declare. */
@Component
class InterfaceServers implements ToolSource {
    private static final String TYPE = Profile.MCP_SERVER.type();
    private static final String PERMISSION = Profile.MCP_SERVER.permission();
    private static final String ENDPOINT = "endpoint";

    private final AuthorisedInterfaces interfaces;
    private final BearerTokens tokens;
    private final OwnerNames owners;
    private final ServerNames claims;
    private final Cache<Named, String> names =
            Caffeine.newBuilder().maximumSize(50_000).build();

    InterfaceServers(AuthorisedInterfaces interfaces, BearerTokens tokens, OwnerNames owners, ServerNames claims) {
        this.interfaces = interfaces;
        this.tokens = tokens;
        this.owners = owners;
        this.claims = claims;
    }

    @Override
    public List<ToolServer> all(Caller caller, WorkspaceId workspace) {
        return interfaces.list(caller, workspace, TYPE, PERMISSION).stream()
                .filter(InterfaceServers::isUnderstood)
                .map(authorised -> server(caller, authorised))
                .toList();
    }

    @Override
    public boolean owns(String serverId) {
        return InterfaceId.isOne(serverId);
    }

    @Override
    public Optional<ToolServer> find(Caller caller, String serverId) {
        return interfaces
                .find(caller, new InterfaceId(serverId), TYPE, PERMISSION)
                .filter(InterfaceServers::isUnderstood)
                .map(authorised -> server(caller, authorised));
    }

    /** The endpoint of a version that Sepia does not know has never been validated, and may be absent. */
    private static boolean isUnderstood(AuthorisedInterface authorised) {
        return Profile.MCP_SERVER.versions().contains(authorised.version())
                && Set.of("none", "oauth2").contains(authorised.deliveryType());
    }

    private ToolServer server(Caller caller, AuthorisedInterface authorised) {
        boolean bearer = authorised.deliveryType().equals("oauth2");
        return new ToolServer(
                authorised.id().value(),
                names.get(
                        new Named(authorised.workspaceId(), authorised.owner(), authorised.name()),
                        named -> claims.claim(named.workspace(), owners.of(named.owner()), named.name())),
                authorised.workspaceId(),
                URI.create(requireNonNull(authorised.resolvedInputs().get(ENDPOINT))
                        .asString()),
                authorised.revision(),
                authorised.version().equals(Mcp.STATELESS_REVISION),
                new ToolServer.Declared(
                        authorised.owner(),
                        authorised.bindingId(),
                        requireNonNull(authorised.provenance().get(ENDPOINT))),
                caller.subject(),
                bearer,
                !authorised.hasPolicy(),
                bearer ? () -> authorization(caller, authorised) : Credentials.NONE);
    }

    private Map<String, String> authorization(Caller caller, AuthorisedInterface authorised) throws ServerFailure {
        try {
            return Map.of("Authorization", "Bearer " + tokens.bearerFor(caller, authorised, PERMISSION));
        } catch (SepiaException refused) {
            throw ServerFailure.beforeRunning("cannot be given a token (" + refused.getMessage() + ")");
        }
    }

    private record Named(WorkspaceId workspace, Owner owner, String name) {}
}
