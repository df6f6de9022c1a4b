package dev.sepia.gateway.connection;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.audit.Audit;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.tool.ToolsTopic;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Audits a change to a Connection or a sign-in, and wakes the clients that listen for changes to their tools. */
@Component
class ConnectionEvents {
    private final Audit audit;
    private final Notifications notifications;

    ConnectionEvents(Audit audit, Notifications notifications) {
        this.audit = audit;
        this.notifications = notifications;
    }

    void record(PrincipalId person, String event, Connection connection) {
        audit.record(
                connection.workspaceId(),
                person,
                "mcp_connection." + event,
                connection.id(),
                Map.of(
                        "name", connection.name(),
                        "url", connection.url().toString(),
                        "authentication", connection.authentication().wireName(),
                        "role", connection.role().wireName()));
        notifications.publish(new ToolsTopic(connection.workspaceId()));
    }
}
