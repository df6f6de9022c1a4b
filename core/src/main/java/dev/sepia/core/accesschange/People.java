package dev.sepia.core.accesschange;

import com.google.common.base.Suppliers;
import dev.sepia.core.access.WorkspaceId;
import dev.sepia.core.accesschange.AccessChange.RecentUser;
import dev.sepia.core.binding.Subject;
import dev.sepia.core.interfaces.InterfaceId;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Puts names to one Workspace's members, and finds who used an Interface lately. */
final class People {
    private static final int MOST_EVENTS_READ = 10_000;
    private static final int MOST_USERS_SHOWN = 20;

    private final JdbcClient jdbc;
    private final Supplier<Map<String, String>> members;

    People(JdbcClient jdbc, WorkspaceId workspace) {
        this.jdbc = jdbc;
        this.members = Suppliers.memoize(() -> jdbc
                .sql("select id, name from member join principal on id = principal_id where workspace_id = ?")
                .param(workspace.value())
                .query((row, _) -> Map.entry(row.getString("id"), row.getString("name")))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Nullable
    String nameOf(Subject subject) {
        return subject.kind() == Subject.Kind.PRINCIPAL ? members.get().get(subject.id()) : null;
    }

    /** The latest first. Only the newest events are read, so a busy Interface does not slow its plans. */
    List<RecentUser> recentUsersOf(InterfaceId target) {
        return jdbc.sql("""
                select principal.id, principal.name, max(event.created_at) as last_used_at
                from ((select actor_id, created_at, action = 'interface_token.issued' as is_use
                       from audit_event where target_id = :target order by id desc limit :events)
                      union all
                      (select principal_id, started_at, true
                       from tool_call where server_id = :target order by id desc limit :events)) event
                join principal on principal.id = event.actor_id
                where event.is_use and event.created_at > now() - interval '30 days'
                group by principal.id order by last_used_at desc limit :users""")
                .param("target", target.value())
                .param("events", MOST_EVENTS_READ)
                .param("users", MOST_USERS_SHOWN)
                .query((row, _) -> new RecentUser(
                        row.getString("id"),
                        row.getString("name"),
                        row.getTimestamp("last_used_at").toInstant()))
                .list();
    }
}
