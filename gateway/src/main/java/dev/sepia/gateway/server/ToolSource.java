package dev.sepia.gateway.server;

import dev.sepia.core.access.Caller;
import dev.sepia.core.access.WorkspaceId;
import java.util.List;
import java.util.Optional;

/** One kind of server. Every bean of this type feeds the gateway, and reads the ledger for each answer. */
public interface ToolSource {
    /** Those that the caller may use at this moment. */
    List<ToolServer> all(Caller caller, WorkspaceId workspace);

    /** Whether the id is of this source's kind. It decides without a query. */
    boolean owns(String serverId);

    Optional<ToolServer> find(Caller caller, String serverId);
}
