package dev.sepia.gateway.server;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.interfaces.AuthorisedInterface;
import dev.sepia.core.interfaces.AuthorisedInterfaces;
import dev.sepia.core.interfaces.InterfaceId;
import dev.sepia.core.interfaces.Owner;
import dev.sepia.core.interfaces.OwnerNames;
import dev.sepia.gateway.server.ServerNameClaims.Claimant;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Service;

@Service
public class ToolServers {
    private static final String TYPE = "mcp.server";
    private static final String PERMISSION = "mcp.invoke";

    private final AuthorisedInterfaces interfaces;
    private final OwnerNames owners;
    private final ServerNameClaims claims;
    private final Cache<Declared, String> names =
            Caffeine.newBuilder().maximumSize(50_000).build();
    /** Only says where to look first. The ledger's answer decides. */
    private final Cache<Name, InterfaceId> lastSeen =
            Caffeine.newBuilder().maximumSize(50_000).build();

    ToolServers(AuthorisedInterfaces interfaces, OwnerNames owners, ServerNameClaims claims) {
        this.owners = owners;
        this.interfaces = interfaces;
        this.claims = claims;
    }

    public List<ToolServer> all(Caller caller, WorkspaceId workspace) {
        return interfaces.list(caller, workspace, TYPE, PERMISSION).stream()
                .filter(ToolServers::needsNoCredential)
                .map(authorised -> server(caller, authorised))
                .toList();
    }

    public Optional<ToolServer> find(Caller caller, InterfaceId id) {
        return interfaces
                .find(caller, id, TYPE, PERMISSION)
                .filter(ToolServers::needsNoCredential)
                .map(authorised -> server(caller, authorised));
    }

    public Optional<ToolServer> named(Caller caller, WorkspaceId workspace, String name) {
        return Optional.ofNullable(lastSeen.getIfPresent(new Name(workspace, name)))
                .flatMap(id -> find(caller, id))
                .filter(server -> server.name().equals(name))
                .or(() -> all(caller, workspace).stream()
                        .filter(server -> server.name().equals(name))
                        .findFirst());
    }

    /** The gateway presents no credential to a server. */
    private static boolean needsNoCredential(AuthorisedInterface authorised) {
        return authorised.deliveryType().equals("none");
    }

    private ToolServer server(Caller caller, AuthorisedInterface authorised) {
        String name = names.get(
                new Declared(authorised.workspaceId(), authorised.owner(), authorised.name()), this::claimName);
        lastSeen.asMap().put(new Name(authorised.workspaceId(), name), authorised.id());
        return new ToolServer(
                name,
                authorised.workspaceId(),
                authorised.id(),
                authorised.revision(),
                URI.create(Objects.requireNonNull(authorised.resolvedInputs().get("endpoint"))
                        .asString()),
                caller.principalId(),
                authorised.bindingId());
    }

    private String claimName(Declared declared) {
        Claimant claimant = new Claimant(declared.workspace(), owners.of(declared.owner()), declared.name());
        return ToolNames.forServer(claimant.ownerName(), claimant.interfaceName()).stream()
                .flatMap(wanted -> claims.claim(claimant, wanted).stream())
                .findFirst()
                .orElseThrow(() -> ErrorCode.CONFLICT.exception(
                        "server_name_taken",
                        "Other servers have every name that %s could have at the gateway. Rename that Interface."
                                .formatted(claimant.interfaceName())));
    }

    private record Declared(WorkspaceId workspace, Owner owner, String name) {}

    private record Name(WorkspaceId workspace, String name) {}
}
