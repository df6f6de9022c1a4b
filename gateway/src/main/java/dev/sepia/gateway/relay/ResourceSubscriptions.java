package dev.sepia.gateway.relay;

import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.protocol.Reply;
import dev.sepia.gateway.tool.Tool;
import dev.sepia.gateway.tool.Toolbox;
import dev.sepia.gateway.tool.ToolsTopic;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The resources that a client with a session has subscribed to. Its stream may be open on another replica. */
@Component
public class ResourceSubscriptions {
    static final int MAX_RESOURCES = 256;

    private static final int MAX_URI_LENGTH = 2048;

    private final JdbcClient jdbc;
    private final Notifications notifications;

    ResourceSubscriptions(JdbcClient jdbc, Notifications notifications) {
        this.jdbc = jdbc;
        this.notifications = notifications;
    }

    public Reply change(Toolbox toolbox, Address client, String uri, boolean subscribe) {
        if (uri.isEmpty() || uri.length() > MAX_URI_LENGTH || uri.codePoints().anyMatch(Tool::isUnprintable)) {
            return Reply.error(
                    ErrorCodes.INVALID_PARAMS, "uri must be a URI of at most %d characters.".formatted(MAX_URI_LENGTH));
        }
        int rows = jdbc.sql("""
                        insert into gateway_subscription as old values (:id, :added, now()) on conflict (id) do update
                        set uris = array_remove(old.uris, :uri) || excluded.uris, changed_at = now()
                        where cardinality(array_remove(old.uris, :uri) || excluded.uris) <= :most""")
                .param("id", client.value())
                .param("added", subscribe ? new String[] {uri} : new String[0])
                .param("uri", uri)
                .param("most", MAX_RESOURCES)
                .update();
        notifications.publish(new ToolsTopic(toolbox.workspace()));
        return rows == 1
                ? Reply.empty()
                : Reply.error(
                        ErrorCodes.INVALID_PARAMS, "A session may subscribe to %d resources.".formatted(MAX_RESOURCES));
    }

    public Set<String> of(Address client) {
        return jdbc.sql("select unnest(uris) from gateway_subscription where id = ?")
                .param(client.value())
                .query((row, _) -> row.getString(1))
                .set();
    }

    public void end(Address client) {
        jdbc.sql("delete from gateway_subscription where id = ?")
                .param(client.value())
                .update();
    }
}
