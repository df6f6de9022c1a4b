package dev.sepia.gateway.server;

import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The record of which server has which name in a Workspace. The first claim wins, and holds for good. */
@Component
public class ServerNames {
    private final JdbcClient jdbc;

    ServerNames(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The name that this owner's server has, or else the best one that is free. It reads the ledger each time. */
    public String claim(WorkspaceId workspace, String ownerName, String ownName) {
        List<String> claimant = List.of(workspace.value(), ownerName, ownName);
        for (String wanted : ToolNames.forServer(ownerName, ownName)) {
            Optional<String> name = find(claimant).or(() -> {
                jdbc.sql("insert into gateway_server_name values (?, ?, ?, ?) on conflict do nothing")
                        .params(claimant)
                        .param(wanted)
                        .update();
                return find(claimant);
            });
            if (name.isPresent()) {
                return name.get();
            }
        }
        throw ErrorCode.CONFLICT.exception(
                "server_name_taken",
                "Other servers have every name that %s could have at the gateway. Rename it.".formatted(ownName));
    }

    private Optional<String> find(List<String> claimant) {
        return jdbc.sql(
                        "select name from gateway_server_name where workspace_id = ? and owner_name = ? and own_name = ?")
                .params(claimant)
                .query(String.class)
                .optional();
    }
}
